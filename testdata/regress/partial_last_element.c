/* The first members of a struct may be read where the rest lies past the end of the bytes. */
#include <stdio.h>
#include <stdlib.h>
#define SHOW(x) printf("%ld\n", (long)(x))

struct h {
    int a, b;
};
int f(void *p, int k) {
    struct h *h = p;
    return k ? h[1].a : *(unsigned char *)p;
}
int main(void) {
    int s[3] = {3, 1, 2};
    long l = 1;
    SHOW(f(s, 1));
    SHOW(f(&l, 0));
}
