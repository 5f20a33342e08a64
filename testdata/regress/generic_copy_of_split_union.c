// A generic copy covers a union that is larger in Go.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int tag;

    union {
        void *s;
        long i;
        double d;
    } u;
} T;

static void *dup(const void *p, size_t n) {
    void *q = malloc(n);
    memcpy(q, p, n);
    return q;
}

static void show(T *p) {
    if (p->tag == 0)
        printf("%ld\n", (long)p->u.s);
    else if (p->tag == 1)
        printf("%ld\n", p->u.i);
    else if (p->tag == 2)
        printf("%f\n", p->u.d);
}

int main(int c, char **v) {
    T a = {2, {.d = 1.5}}, b = {0, {.s = (void *)(long)c}};
    char *s = "x";
    show(dup(&a, sizeof a));
    show(dup(&b, sizeof b));
    puts(*(char **)dup(&s, 8));
}
