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
struct d {
    struct e b;
    int z;
};
int f(struct d *p) {
    struct e *q = &p->b;
    deep(9000);
    if (p == (struct d *)1) {
        printf("%p\n", q);
        return 0;
    }
    return q->k;
}
int main(void) {
    struct d o = {{4}};
    P(f(&o));
    P(f((struct d *)1));
}
