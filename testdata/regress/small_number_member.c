// The address of a member of a small number is seen.
#include <stdio.h>

struct n {
    int a, b;
};

static int *fld(struct n *p) { return &p->b; }

int main(void) {
    struct n x = {1, 2};
    printf("%d %ld\n", *fld(&x), (long)fld((struct n *)16));
}
