// An argument is skipped as a pointer of another type.
#include <stdarg.h>
#include <stdio.h>

struct n {
    int v;
};

static void f(const char *t, ...) {
    va_list a;
    va_start(a, t);
    for (; *t; t++)
        if (*t == 's')
            puts(va_arg(a, char *));
        else if (*t == 'n')
            printf("%d\n", va_arg(a, struct n *)->v);
        else
            (void)va_arg(a, char *);
    va_end(a);
}

int main(void) {
    struct n x = {3};
    f("s_n", "a", &x, &x);
}
