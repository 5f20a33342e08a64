#include <alloca.h>
#include <stdint.h>
#include <stdio.h>

// A local whose address becomes a number lives in a frame.
static uintptr_t address;
static int keep(void *p, int alignment) {
    address = (uintptr_t)p;
    return address % alignment;
}

// shows: \blocals :=

// fires
static int four(void) {
    long a, b, c, d;
    return keep(&a, 8) + keep(&b, 8) + keep(&c, 8) + keep(&d, 8);
}

// stays: there are fewer than four
static int three(void) {
    long a, b, c;
    return keep(&a, 8) + keep(&b, 8) + keep(&c, 8);
}

// stays: one needs more alignment than the struct would have
static int aligned(void) {
    long a, b, c;
    _Alignas(64) long d;
    return keep(&a, 8) + keep(&b, 8) + keep(&c, 8) + keep(&d, 64);
}

// stays: one is an array that could lie at an odd address
static int odd_array(void) {
    long a, b, c;
    char d[9];
    return keep(&a, 8) + keep(&b, 8) + keep(&c, 8) + keep(d, 1);
}

// stays: one is too large
static int large(void) {
    long a, b, c, d[1024];
    return keep(&a, 8) + keep(&b, 8) + keep(&c, 8) + keep(d, 8);
}

#define RETURN(k) if (n == k) return cell + k;
#define FOUR_RETURNS(k) RETURN(k) RETURN(k + 1) RETURN(k + 2) RETURN(k + 3)

// shows: frame\.Leave\(\) return

// fires
static long fifteen_returns(int n) {
    long cell = keep(&cell, 8);
    FOUR_RETURNS(0) FOUR_RETURNS(4) FOUR_RETURNS(8) RETURN(12) RETURN(13)
    return cell;
}

// stays: Go's `defer` is fast for up to 14 returns
static long fourteen_returns(int n) {
    long cell = keep(&cell, 8);
    FOUR_RETURNS(0) FOUR_RETURNS(4) FOUR_RETURNS(8) RETURN(12)
    return cell;
}

// shows: libc\.ScratchArray\b

// fires
static int unbounded(long n) {
    int cells[n];
    cells[n - 1] = 1;
    return cells[n - 1];
}

// fires
static int allocated(long n) {
    int *cells = alloca(n * sizeof(int));
    cells[n - 1] = 1;
    return cells[n - 1];
}

// stays: the collector has to see its pointers
static int pointers(long n) {
    int one = 1, *cells[n];
    cells[n - 1] = &one;
    return *cells[n - 1];
}

// stays: it is small enough to clear
static int bounded(long n) {
    int *cells = alloca(4 * sizeof(int));
    cells[n - 1] = 1;
    return cells[n - 1];
}

int main(int argc, char **argv) {
    printf("%d %d %d %d %d\n", four(), three(), aligned(), odd_array(), large());
    printf("%ld %ld\n", fifteen_returns(13), fourteen_returns(13));
    printf("%d %d %d %d\n", unbounded(argc), allocated(argc), pointers(argc), bounded(argc));
    return 0;
}
