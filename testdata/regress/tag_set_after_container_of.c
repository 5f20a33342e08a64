// A new object is reached from its member.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define SHOW(x) printf("%ld\n", (long)(x))

struct l {
    struct l *n;
};

typedef struct {
    int t;

    union {
        long i;
        char *s;
        unsigned long w;
    } u;
    struct l l;
} Value;

static void tw(struct l *l) {
    Value *g = (Value *)((char *)l - offsetof(Value, l));
    if (g->t == 0)
        g->u.i = 5;
}

int main(void) {
    Value *r = calloc(1, sizeof *r);
    tw(&r->l);
    r->t = 2;
    if (r->t == 2)
        SHOW(r->u.w);
    Value c = {1, {.s = "x"}};
    if (c.t == 1)
        puts(c.u.s);
}
