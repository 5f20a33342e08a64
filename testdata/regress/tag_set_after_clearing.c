// A cleared struct is not new, since another pointer leads to it.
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

static Value *with_tag(int t) {
    Value *p = calloc(1, sizeof *p);
    p->tag = t;
    return p;
}

static void show(Value *p) {
    if (p->tag == 1)
        printf("i %ld\n", p->u.i);
    else if (p->tag == 2)
        printf("n %lu\n", p->u.n);
    else if (p->tag == 3)
        puts(p->u.s);
}

static void f(Value *p, Value *q) {
    *p = (Value){0};
    if (q->tag == 0) {
        q->u.i = 6;
        p->tag = 2;
    }
}

int main(void) {
    Value *p = with_tag(1);
    f(p, p);
    show(p);
}
