// The tail is the value of a statement expression.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct H {
    char *nm;
    long n;
};

#define M                                                                                                    \
    int main(void) {                                                                                         \
        struct H *h = malloc(sizeof *h + 16);                                                                \
        h->nm = strdup("ab");                                                                                \
        h->n = h->nm[1];                                                                                     \
        ((int *)(h + 1))[2] = 7;                                                                             \
        printf("%d\n", f(h));                                                                                \
    }

static int f(struct H *h) {
    return ({ (int *)(h + 1); })[2];
}

M
