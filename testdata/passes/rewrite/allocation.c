#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct pair { int a, b; };
static uintptr_t address;

// shows: \bnew\(pair\)

// fires
static int one(void) {
    struct pair *p = malloc(sizeof *p);
    p->a = 1;
    return p->a;
}

// stays: there are several elements
static int two(void) {
    struct pair *p = malloc(2 * sizeof *p);
    p[1].a = 2;
    return p[1].a;
}

// stays: its address becomes a number, so the memory is raw
static int one_raw(void) {
    struct pair *p = malloc(sizeof *p);
    address = (uintptr_t)p;
    ((struct pair *)address)->b = 3;
    return p->b;
}

// shows: \bmake\(\[\]int32

// fires
static int several(unsigned char n) {
    int *p = calloc(n + 1, sizeof *p);
    return p[n];
}

// stays: the program goes on after a failure
static int tested(size_t n) {
    int *p = calloc(n, sizeof *p);
    return p ? p[1] : -1;
}

// stays: the count may be negative
static int negative(int n) {
    int *p = calloc(n, sizeof *p);
    return n > 1 ? p[1] : -1;
}

// stays: the size is a constant that a machine may not have
static int huge(int n) {
    if (n < 2) return -1;
    int *p = malloc((1UL << 30) * sizeof *p);
    return p[n] = 1;
}

// stays: blocks that may be empty are told apart
static int empty(unsigned char n) {
    int *p = calloc(n, sizeof *p), *q = calloc(n, sizeof *q);
    return n > 1 ? p[1] + q[1] : p == q;
}

// shows: libc\.(Resize|Clone)\(

// fires
static int grown(int n) {
    int *p = calloc(2, sizeof *p);
    p[1] = 5;
    p = realloc(p, n * sizeof *p);
    return p[1];
}

// fires
static int duplicated(const char *text) {
    char *copy = strdup(text);
    return ++copy[1];
}

// stays: the memory is raw
static int grown_raw(int n) {
    int *p = calloc(2, sizeof *p);
    address = (uintptr_t)p;
    ((int *)address)[1] = 6;
    p = realloc(p, n * sizeof *p);
    return p[1];
}

int main(void) {
    printf("%d %d %x\n", one(), two(), one_raw());
    printf("%d %d %d %d\n", several(3), tested(SIZE_MAX / 8), negative(-1), empty(0));
    printf("%d %c %x\n", grown(4), duplicated("ab"), grown_raw(4));
    printf("%d\n", huge(0));
    return 0;
}
