// The last digit of a block's printed address is 0.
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
        char b[32];
        int n = sprintf(b, "%p", (void *)p);
        d += b[n - 1] == '0';
    }
    SHOW(d);
}
