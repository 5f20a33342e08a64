// with: optimize
#include <stdio.h>
#include <string.h>

static int total;
static int (*volatile keep[16])();

static int clamp(int n) {
    if (n < 0)
        return 0;
    return n > 9 ? 9 : n;
}
static int current(void) { return total; }
static int bump(void) {
    if (total > 100)
        total = 0;
    return ++total;
}
static void set(int *place, int *other) {
    *place = 1;
    *other += *place;
}
static int share(int n, int parts) { return n / parts; }
static unsigned char low(int n) { return n; }
static __attribute__((noinline)) int apart(int n) { return n + total; }
static int down(int n) { return n <= 0 ? 0 : 1 + down(n - 1); }
static int cleared(int n) {
    int counts[3] = {0}, *all = counts;
    all[n % 3] += n;
    return counts[0] + counts[1] + counts[2];
}

// shows: done|total

// fires
static int statements(int n) { return clamp(n) * 2; }

// fires
static int in_order(int n) { return current() * 100 + bump() * 10 + current() + n; }

// fires
static int only_if_needed(int n) { return n > 3 && bump() > 1 ? total : -total; }

// fires
static int in_a_test(int n) {
    while (clamp(n) < 9)
        n += 4;
    return n;
}

// stays: the C forbids it
static int forbidden(int n) { return apart(n); }

static int recursive(int n) { return down(n); }

// shows: &

// fires
static int aliased(int n) { return cleared(n) & 255; }

// stays: the callee's pointers become the variables
static int addresses(int n) {
    int x = n;
    set(&x, &x);
    return x;
}

static int constants(int n) {
    int sum = n > 100 ? share(n, 0) : low(300);
again:
    sum += cleared(n);
    if (--n > 0)
        goto again;
    return sum;
}

struct counter { int n; };
static char tag[4] = "RIFF";

static __attribute__((noinline)) int add(struct counter *a, struct counter *b) {
    a->n += 10;
    return b->n;
}
static int to_itself(struct counter *c) { return add(c, c); }
static __attribute__((noinline)) _Bool retag(void) { return ++tag[0]; }
static _Bool and_then(_Bool holds) { return retag() && holds; }

int main(void) {
    printf("%d\n", to_itself(&(struct counter){total}));
    printf("%d\n", and_then(memcmp(tag, "RIFF", 4) == 0));
    int (*all[])(int) = {statements, in_order, only_if_needed, in_a_test, forbidden, recursive, aliased, addresses, constants};
    for (int i = 0; i < 9; i++) {
        keep[i] = all[i];
        for (int n = -2; n < 12; n += 3)
            printf("%d ", keep[i](n < 0 && i >= 6 ? 1 : n));
        putchar('\n');
    }
    return 0;
}
