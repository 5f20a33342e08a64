/* The address of a part of a small number is a small number. */
#include <stddef.h>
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
struct o {
    long x;
    struct e m;
};
int f(struct e *p) {
    struct o *q = (struct o *)((char *)p - offsetof(struct o, m));
    grow_stack(9000);
    return p == (struct e *)16 ? (long)q : q->x;
}
int main(void) {
    struct o o = {4};
    SHOW(f(&o.m));
    SHOW(f((struct e *)16));
}
