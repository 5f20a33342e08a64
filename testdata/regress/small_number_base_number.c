/* The address of a part of a small number is a small number. */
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
struct d {
    struct e b;
    int z;
};
int f(struct d *p) {
    struct e *q = &p->b;
    grow_stack(9000);
    return (unsigned long)q < 16 ? -1 : q->k;
}
int main(void) {
    struct d o = {{4}};
    SHOW(f(&o));
    SHOW(f((struct d *)1));
}
