// with: use_go_int
#include <stdio.h>

typedef int count;
static void bump(int *p) { ++*p; }

// shows: ^\(n u?int\)

// fires
static int plain(int n) { return n + 1; }

// stays: its address is taken
static int addressed(int n) {
    int *at = &n;
    bump(at);
    return n;
}

// stays: it is volatile
static int watched(volatile int n) { return n + 1; }

// stays: its type has a name
static int named(count n) { return n + 1; }

// stays: a shift has to wrap it
static unsigned shifted(unsigned n) {
    n <<= 31;
    return n;
}

// stays: an update with another type has to wrap it
static int with_sign_bit(int n) {
    n |= 1u << 31;
    return n;
}

// stays: it only meets an array's elements, so it would need more conversions
static int stored(int n) {
    static int history[2];
    history[1] = history[0] + n;
    history[0] = n;
    return history[1];
}

// shows: u?int \{ return a [-+*/] b \}

// fires
static int signed_sum(int a, int b) { return a + b; }

// fires
static unsigned unsigned_quotient(unsigned a, unsigned b) { return a / b; }

// stays: unsigned arithmetic wraps at 32 bits
static unsigned unsigned_difference(unsigned a, unsigned b) { return a - b; }

// shows: int \{ h = [hc]\*31 \+ [hc] return

// fires
static int scaled(int h, int c) {
    h = c * 31 + c;
    return h;
}

// stays: a value that is multiplied into itself is a hash, which counts on wrapping
static int hashed(int h, int c) {
    h = h * 31 + c;
    return h;
}

int main(void) {
    printf("%d %d %d %d\n", plain(1), addressed(1), watched(1), named(1));
    printf("%d %d\n", shifted(2) == 0, with_sign_bit(1) < 0);
    printf("%d %u %d\n", signed_sum(1, 2), unsigned_quotient(7, 2), unsigned_difference(1, 2) == 0xffffffff);
    printf("%d %d\n", scaled(2, 1), hashed(2, 1));
    return stored(0);
}
