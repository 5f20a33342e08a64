/* Copying a struct of no size does not follow its pointer. */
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
};
union u {
    struct e *p;
    long l;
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
struct z {
    int x[0];
};
int f(struct z *p) {
    struct z c = *p;
    deep(9000);
    return !p;
}
int main(void) {
    union {
        long l;
        struct z *p;
    } a = {5};
    P(f(a.p));
}
