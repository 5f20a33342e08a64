// A macro sets the tag through the struct's address.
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

#define SET(v, t) ((v)->tag = (t))

int main(void) {
    Value x = {0};
    SET(&x, 2);
    x.u.i = 5;
    show(&x);
}
