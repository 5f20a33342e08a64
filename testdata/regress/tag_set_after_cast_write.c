// The union of a new object is written through a cast.
#include <stdio.h>
#include <stdlib.h>

typedef struct Value {
    int tag;
    union {
        long i;
        unsigned long n;
        char *s;
    } u;
} Value;

static void show(Value *p) {
    if (p->tag == 1)
        printf("i %ld\n", p->u.i);
    else if (p->tag == 2)
        printf("n %lu\n", p->u.n);
    else if (p->tag == 3)
        puts(p->u.s);
}

int main(void) {
    Value *p = calloc(1, sizeof *p);
    if (p->tag == 0)
        ((Value *)(void *)p)->u.i = 5;
    p->tag = 2;
    show(p);
}
