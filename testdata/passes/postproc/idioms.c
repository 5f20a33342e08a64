#include <setjmp.h>
#include <stdio.h>

static int total, *kept;
static int next(void) { return ++total; }
static int is_null(int *p) { return p == NULL; }

// shows: \bx := [^{]* if [^{]*\{ x = [^}]*\} return

// fires
static int literal_default(int n) {
    int x = n > 0 ? n * 2 : -1;
    return x;
}

// fires
static int local_default(int n, int m) {
    int x = n > 0 ? n * 2 : m;
    return x;
}

// stays: the default has an effect
static int called_default(int n) {
    int x = n > 0 ? n * 2 : next();
    return x;
}

// stays: the default may trap
static int loaded_default(int *p) {
    int x = !p ? 2 : *p;
    return x;
}

// stays: the condition may change the default
static int global_default(void) {
    int x = next() < 0 ? 2 : total;
    return x;
}

static int bump_kept(void) { return ++*kept; }

// stays: the condition may change the default through its address
static int addressed_default(int m) {
    kept = &m;
    int x = bump_kept() < 0 ? 2 : m;
    return x;
}

// The lowering keeps the old value in a temporary.
// shows: \bx = (int64\()?(n|cells\[x\])\)? (n|cells\[x\])\+\+

// fires
static int copied(int n, int x) {
    x = (next(), n++);
    return x * n;
}

// stays: the update reads the variable
static int copied_to_index(int *cells, int x) {
    x = (next(), cells[x]++);
    return x;
}

// stays: the variable's address is kept
static int copied_to_addressed(int n, int x) {
    kept = &x;
    x = (next(), n++);
    return *kept * n;
}

// stays: the variable has another type
static long copied_to_wider(short n, long x) {
    x = (next(), n++);
    return x * n;
}

// stays: the function has a closure, for `setjmp`
static int beside_setjmp(int n, int x) {
    static jmp_buf back;
    if (!setjmp(back)) longjmp(back, 1);
    x = (next(), n++);
    return x * n;
}

// shows: \bx := .*kept = &x

// fires
static int addressed(int n) {
    int x;
    x = n * 2;
    kept = &x;
    return *kept;
}

// stays: the value names the variable
static int names_itself(int n) {
    int x;
    x = is_null(&x) + n;
    kept = &x;
    return *kept;
}

int main(void) {
    printf("%d %d %d %d\n", literal_default(0), local_default(0, 3), called_default(1), loaded_default(NULL));
    printf("%d\n", global_default());
    printf("%d %d %d %ld\n", addressed_default(1), copied(2, 0), copied_to_addressed(2, 0), copied_to_wider(2, 0));
    printf("%d %d %d\n", addressed(2), names_itself(2), beside_setjmp(3, 0));
    int cells[] = {1, 5};
    printf("%d\n", copied_to_index(cells, 0));
    printf("%d %d\n", cells[0], cells[1]);
    return 0;
}
