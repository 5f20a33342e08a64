/* The address of a part of a small number is a small number. */
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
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
int f(struct e *p) {
    int *q = &p->k;
    int *r = p->a;
    grow_stack(9000);
    return p == DELETED ? (long)q + (long)r : *q + *r;
}
int main(void) {
    SHOW(f(DELETED));
    SHOW(f(make(2)));
}
