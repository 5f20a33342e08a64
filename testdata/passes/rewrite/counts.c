#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// The count is given as it stands, with no `libc.Count` or `libc.Product`.
// shows: Make\[int32\]\((n|u?int\d*\(n\))

// fires
static int narrow(int n) {
    int *p = malloc(n * sizeof *p);
    return p ? p[1] = 1 : -1;
}

// fires
static int checked(size_t n) {
    int *p = calloc(n, sizeof *p);
    return p ? p[1] = 1 : -1;
}

// stays: the product may wrap
static int wraps(size_t n) {
    int *p = malloc(n * sizeof *p);
    return p ? p[1] = 1 : -1;
}

// stays: the size is no multiple of the element's
static int in_bytes(int n) {
    int *p = malloc(n);
    return p ? p[1] = 1 : -1;
}

// stays: `calloc` fails where the count would wrap
static int checked_product(size_t n, size_t m) {
    int *p = calloc(n, m * sizeof *p);
    return p ? p[1] = 1 : -1;
}

// stays: two negative factors would make a positive count
static int negative_factors(int n, int m) {
    int *p = calloc(n, m * sizeof *p);
    return p ? p[1] = 1 : -1;
}

int main(void) {
    printf("%d %d %d\n", narrow(2), checked(SIZE_MAX / 4 + 3), wraps(SIZE_MAX / 4 + 3));
    printf("%d %d %d\n", in_bytes(9), checked_product(SIZE_MAX / 2 + 3, 2), negative_factors(-1, -2));
    return 0;
}
