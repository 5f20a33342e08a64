// An address is rounded by shifts, and compared with itself.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define SHOW(x) printf("%ld\n", (long)(x))

struct n {
    struct n *x;
    long a, b;
};

int main(void) {
    int d = 0;
    for (int i = 0; i < 64; i++) {
        struct n *p = malloc(sizeof *p);
        p->x = p;
        uintptr_t a = (uintptr_t)p;
        d += (a >> 4 << 4) == a;
    }
    SHOW(d);
}
