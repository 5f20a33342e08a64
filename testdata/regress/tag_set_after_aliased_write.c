// The union of a new object is written through another pointer.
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
    Value **pp = &p;
    if ((*pp)->tag == 0)
        (*pp)->u.i = 5;
    p->tag = 2;
    show(p);
}
