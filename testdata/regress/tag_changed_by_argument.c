// A later argument replaces the struct that an earlier one points to.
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

static Value *g;

static int conv(void) {
    *g = (Value){2, {.n = 9}};
    return 0;
}

static void use2(Value *p, int k) { printf("%ld\n", p->u.i + k); }

int main(void) {
    Value *p = g = with_tag(1);
    if (p->tag == 1)
        use2(p, conv());
}
