// A function that takes `void *` replaces a tagged struct.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static void copy(void *d, const void *s, size_t n) { memcpy(d, s, n); }

int main(void) {
    Value *p = with_tag(1);
    Value *q = with_tag(2);
    q->u.n = 9;
    p->u.i = 5;
    long *k = malloc(8), m = 3;
    copy(k, &m, 8);
    copy(p, q, sizeof *p);
    printf("%ld %ld\n", p->u.i, *k);
    show(p);
}
