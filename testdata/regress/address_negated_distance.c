// One address is added to the negation of another.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct n {
    char *s;
    int v;
};

int main(void) {
    struct n *a = calloc(4, sizeof *a);
    a[1].s = malloc(4);
    a[1].s[2] = 1;
    uintptr_t x = (uintptr_t)&a[1], y = (uintptr_t)&a[0];
    printf("%ld\n", (long)(x + -y));
}
