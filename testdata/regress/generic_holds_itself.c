// A `void *` member holds a struct of its own type.
#include <stdio.h>
#include <stdlib.h>

typedef struct C {
    void *car;
    struct C *cdr;
} C;

static C *cons(void *a, C *d) {
    C *c = malloc(sizeof *c);
    c->car = a;
    c->cdr = d;
    return c;
}

static int depth(C *c) { return c ? 1 + depth(c->car) : 0; }

int main(void) {
    int k = 3;
    C *n = cons(&k, 0);
    C *t = cons(cons(cons(0, 0), 0), 0);
    printf("%d %d\n", *(int *)n->car, depth(t));
}
