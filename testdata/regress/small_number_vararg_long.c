/* A small number that is passed as a pointer and read as an integer keeps its value. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#define SHOW(x) printf("%ld\n", (long)(x))
struct e {
    int k;
    struct e *n;
    int a[3];
};
int grow_stack(int n) {
    volatile char b[200];
    b[0] = n;
    return n ? grow_stack(n - 1) + b[0] : 0;
}
struct e *make(int k) {
    struct e *p = calloc(1, sizeof *p);
    p->k = k;
    return p;
}
#define DELETED ((struct e *)1)
int f(int n, ...) {
    va_list v;
    va_start(v, n);
    long l = va_arg(v, long);
    struct e *p = va_arg(v, struct e *);
    struct e *q = va_arg(v, struct e *);
    grow_stack(9000);
    return l + (p == DELETED) + q->k;
}
int main(void) { SHOW(f(3, DELETED, 1L, make(2))); }
