/* A small number that is passed as a pointer and read as an integer keeps its value. */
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
int f(int n, ...) {
    va_list v;
    va_start(v, n);
    long l = va_arg(v, long);
    struct e *p = va_arg(v, struct e *);
    struct e *q = va_arg(v, struct e *);
    deep(9000);
    return l + (p == D) + q->k;
}
int main(void) { P(f(3, D, 1L, mk(2))); }
