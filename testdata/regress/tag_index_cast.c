// The index of a tested struct changes through a cast.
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
static int sp;

int main(void) {
    short *h = (short *)&sp;
    if (a[sp].t == 0) {
        *h = 1;
        SHOW(a[sp].u.i);
    }
    if (a[2].t == 1)
        puts(a[2].u.s);
}
