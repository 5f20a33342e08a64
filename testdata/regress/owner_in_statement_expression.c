// `container_of` as the kernel writes it.
#include <stddef.h>
#include <stdio.h>

#define co(ptr, T, m)                                                                                        \
    ({                                                                                                       \
        const __typeof__(((T *)0)->m) *_m = (ptr);                                                           \
        (T *)((char *)_m - offsetof(T, m));                                                                  \
    })

struct L {
    struct L *next;
};

struct J {
    int *st;
    struct L b;
};

static int f(struct L *l) { return co(l, struct J, b)->st[1]; }

int main(void) {
    int s[2] = {1, 2};
    struct J j = {s};
    printf("%d\n", f(&j.b));
}
