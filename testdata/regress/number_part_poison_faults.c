/* Forming the address of a poisoned pointer's member loads nothing. */
#include <stdio.h>
struct e { int k, v; };
int *val(struct e *p) { return &p->v; }
int *(*volatile call)(struct e *) = val;
int main(void) {
    struct e x = {1, 2}, *t[] = {&x, (struct e *)0xdeadbeef};
    for (int i = 0; i < 2; i++) {
        int *q = call(t[i]);
        if (t[i] == &x) printf("%d\n", *q);
    }
}
