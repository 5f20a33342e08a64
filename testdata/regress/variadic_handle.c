// An opaque handle goes through `...`, and is read as its struct.
#include <stdarg.h>
#include <stdio.h>

#define SHOW(x) printf("%ld\n", (long)(x))

struct a {
    char *s;
    int v;
};

static void pr(const char *f, ...) {
    va_list a;
    va_start(a, f);
    for (; *f; f++)
        if (*f == 'a')
            SHOW(va_arg(a, struct a *)->v);
        else
            printf("%d\n", va_arg(a, void *) != 0);
    va_end(a);
}
struct H;

int main(void) {
    int x;
    struct a a = {"s", 4};
    struct H *h = (struct H *)&a;
    pr("ap", h, &x);
}
