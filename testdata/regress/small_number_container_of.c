/* The address of a part of a small number is a small number. */
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define P(x) printf("%ld\n", (long)(x))
struct e {
    int k;
    struct e *n;
    int a[3];
};
int deep(int n) {
    volatile char b[200];
    b[0] = n;
    return n ? deep(n - 1) + b[0] : 0;
}
struct e *mk(int k) {
    struct e *p = calloc(1, sizeof *p);
    p->k = k;
    return p;
}
#define D ((struct e *)1)
struct o {
    long x;
    struct e m;
};
int f(struct e *p) {
    struct o *q = (struct o *)((char *)p - offsetof(struct o, m));
    deep(9000);
    return p == (struct e *)16 ? (long)q : q->x;
}
int main(void) {
    struct o o = {4};
    P(f(&o.m));
    P(f((struct e *)16));
}
