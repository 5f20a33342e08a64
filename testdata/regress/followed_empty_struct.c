/* Copying a struct of no size does not follow its pointer. */
#include <stdio.h>
#include <stdlib.h>
#define SHOW(x) printf("%ld\n", (long)(x))
struct e {
    int k;
    struct e *n;
};
union u {
    struct e *p;
    long l;
};
int grow_stack(int n) {
    volatile char b[200];
    b[0] = n;
    return n ? grow_stack(n - 1) + b[0] : 0;
}
struct z {
    int x[0];
};
int f(struct z *p) {
    struct z c = *p;
    grow_stack(9000);
    return !p;
}
int main(void) {
    union {
        long l;
        struct z *p;
    } a = {5};
    SHOW(f(a.p));
}
