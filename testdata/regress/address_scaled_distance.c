// Two addresses are shifted, and then subtracted.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct n {
    char *s;
    int v;
};

int main(void) {
    struct n *a = calloc(4, sizeof *a);
    for (int i = 0; i < 4; i++) {
        a[i].s = strdup("abc");
        a[i].s[i & 1] = 'x';
        a[i].v = i;
    }
    struct n *p = &a[3];
    printf("%zu\n", ((uintptr_t)p >> 4) - ((uintptr_t)a >> 4));
}
