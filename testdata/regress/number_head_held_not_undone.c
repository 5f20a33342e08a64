/* A sentinel survives the way to its first member and back. */
#include <stdio.h>
struct b { int k; };
struct e { struct b b; struct e *n; };
#define DEL ((struct e *)1)
struct b *up(struct e *p) { return &p->b; }
int main(void) {
    struct e x = {{3}}, *t[] = {&x, DEL};
    for (int i = 0; i < 2; i++) {
        struct b *q = up(t[i]);
        if ((struct e *)q == DEL) puts("del");
        else printf("%d\n", q->k);
    }
}
