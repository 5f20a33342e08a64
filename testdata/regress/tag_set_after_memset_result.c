// The result of `memset` hands out a new object.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHOW(x) printf("%ld\n", (long)(x))

typedef struct {
    int t;

    union {
        long i;
        char *s;
        unsigned long w;
    } u;
} Value;

static void tw(Value *g) {
    if (g->t == 0)
        g->u.i = 5;
}

int main(void) {
    Value *p = &(Value){0}, *q;
    tw(p);
    Value *r = calloc(1, sizeof *r);
    tw(memset(r, 0, sizeof *r));
    r->t = 2;
    if (r->t == 2)
        SHOW(r->u.w);
    Value c = {1, {.s = "x"}};
    if (c.t == 1)
        puts(c.u.s);
}
