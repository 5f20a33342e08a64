#include <stdio.h>

static int global, *kept;

// shows: ^\([^)]*\) \(.*int32, .*\) \{

// fires
static int halve(int n, int *rest) {
    *rest = n % 2;
    return n / 2;
}

// stays: a number that goes in and out beside a result is plainer as a pointer
static int set_at_times(int n, int *out) {
    if (n > 0) *out = n;
    return n + 1;
}

// fires
static int passed_on(int n, int *rest) { return halve(n, rest) + 1; }

// stays: the argument is a global, which the function reads too
static int of_global(int n, int *out) {
    *out = n;
    return global;
}

// stays: the pointer is kept
static int keeps(int n, int *out) {
    kept = out;
    *out = n;
    return n;
}

// stays: both parameters get one variable
static int twice(int *a, int *b) {
    *a = 1;
    *b = 2;
    return *a;
}

// stays: it is indexed
static int fills(int n, int *out) {
    out[0] = out[1] = n;
    return n;
}

// stays: the address of the function is taken
static int pointed_to(int n, int *out) {
    *out = n;
    return n;
}

int main(void) {
    int a = 0, b = 7, c = 0, d = 0, e = 0, f[2], g = 0, r;
    int (*volatile call)(int, int *) = pointed_to;
    r = halve(5, &a);
    printf("%d %d\n", r, a);
    r = set_at_times(0, &b);
    printf("%d %d\n", r, b);
    r = passed_on(9, &c);
    printf("%d %d\n", r, c);
    printf("%d\n", of_global(3, &global));
    keeps(4, &d);
    *kept += 1;
    r = twice(&e, &e);
    fills(6, f);
    call(8, &g);
    printf("%d %d %d %d %d\n", d, r, e, f[1], g);
    return 0;
}
