// The index of a tested struct changes through another member of a union.
#include <stdio.h>

#define SHOW(x) printf("%ld\n", (long)(x))

typedef struct {
    int t;

    union {
        long i;
        char *s;
        unsigned long w;
    } u;
} Value;

static Value a[] = {{0, {.i = 3}}, {2, {.w = 9}}, {1, {.s = "x"}}};

union {
    int i;
    short s;
} k;

int main(void) {
    k.i = 0;
    if (a[k.i].t == 0) {
        k.s = 1;
        SHOW(a[k.i].u.i);
    }
    if (a[2].t == 1)
        puts(a[2].u.s);
}
