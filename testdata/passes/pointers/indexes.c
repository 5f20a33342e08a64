#include <setjmp.h>
#include <stdio.h>

struct buffer { int *items; };
static int table[4] = {1, 2, 4, 8}, other[4] = {16, 32, 64, 128};
static void step(int **p) { ++*p; }
static void swap(struct buffer *b) { b->items = other; }
static int *same(int *p) { return p; }

// shows: \[p ?- ?1\]

// fires
static int in_argument(const int *s, int n) {
    int total = 0;
    for (const int *p = s + 1; p < s + n; p++) total += p[-1];
    return total;
}

// fires
static int in_array(int n) {
    int *p = n > 2 ? table + n : table + 1;
    return p[-1];
}

// fires
static int in_member(struct buffer *b, int n) {
    int *p = b->items + n;
    p[-1]++;
    return p[-1];
}

// fires
static int set_again(struct buffer *b, int n) {
    int *p = b->items + n, first = p[-1];
    swap(b);
    p = b->items + n;
    return first + p[-1];
}

// fires
static int null_until_set(int n) {
    int *p = NULL;
    if (n > 0) p = table + n;
    return n > 0 ? p[-1] : 0;
}

// stays: its address is taken
static int addressed(int n) {
    int *p = table + n;
    int **at = &p;
    step(at);
    return p[-1];
}

// stays: it has two bases
static int two_bases(int n) {
    int *p = table + n;
    if (n > 1) p = other + n;
    return p[-1];
}

// stays: finding the base again would be a call
static int from_call(int n) {
    int *p = same(table) + n;
    return p[-1];
}

// stays: the base is found through an index
static int from_element(int **rows, int n) {
    int *p = rows[n] + n;
    n--;
    return p[-1] + n;
}

// stays: the base is volatile
static int watched_base(int n) {
    int *volatile s = table;
    int *p = s + n;
    return p[-1];
}

// stays: a store changes the base
static int base_stored(int n) {
    int *s = table;
    int *p = s + n;
    s = other;
    return p[-1] + s[1];
}

// stays: a call changes the base
static int base_changed_by_call(struct buffer *b, int n) {
    int *p = b->items + n;
    swap(b);
    return p[-1];
}

// stays: the base may change through an alias
static int base_changed_by_alias(struct buffer *b, struct buffer *alias, int n) {
    int *p = b->items + n;
    alias->items = other;
    return p[-1];
}

// stays: another operand changes the base
static int base_changed_beside(struct buffer *b, int n) {
    int *p = b->items + n;
    return p[-1] + (swap(b), 1);
}

// stays: the base is declared again
static int base_declared_again(int n) {
    int *p, total = 0;
    for (int round = 0; round < 2; round++) {
        int *s = round ? other : table;
        if (!round) p = s + n;
        total += p[-1];
    }
    return total;
}

struct grid { int first[2], second[2]; };

// stays: it runs on from its array into the next member
static int runs_on(struct grid *g, int n) {
    int *p = g->first + 3;
    return p[-1] + n;
}

struct row { int cells[4]; };

// stays: the struct that holds the array may be missing
static int missing_struct(struct row *r, int n) {
    int *p = r->cells + n;
    return n > 0 ? p[-1] : 0;
}

// stays: each use of a thread-local base would be a call
static int thread_local_base(int n) {
    static _Thread_local int own[4] = {1, 2};
    int *p = own + n;
    return p[-1];
}

// stays: it is tested while it may be null
static int tested(int n) {
    int *p = NULL;
    if (n > 0) p = table + n;
    return p ? p[-1] : 0;
}

// stays: the function calls `setjmp`
static int beside_setjmp(int n) {
    static jmp_buf back;
    int *p = table + n;
    if (!setjmp(back)) longjmp(back, 1);
    return p[-1];
}

int main(void) {
    struct buffer a = {table}, b = {table}, c = {table}, d = {table}, e = {table};
    int *rows[] = {table, other};
    printf("%d\n", in_member(&a, 4));
    printf("%d %d %d %d\n", in_argument(table, 4), in_array(3), set_again(&b, 2), null_until_set(1));
    printf("%d %d %d %d\n", addressed(1), two_bases(2), from_call(2), from_element(rows, 1));
    printf("%d %d %d\n", watched_base(2), base_stored(2), base_changed_by_call(&c, 2));
    printf("%d %d\n", base_changed_by_alias(&d, &d, 2), base_changed_beside(&e, 2));
    printf("%d %d %d\n", tested(0), tested(2), beside_setjmp(2));
    printf("%d %d\n", base_declared_again(1), runs_on(&(struct grid){{1, 2}, {3, 4}}, 0));
    printf("%d %d %d\n", missing_struct(NULL, 0), missing_struct(&(struct row){{5}}, 1), thread_local_base(2));
    return 0;
}
