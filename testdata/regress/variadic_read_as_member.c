// A pointer to a struct is read as one to its first member.
#include <stdarg.h>
#include <stdio.h>

struct a {
    int v;
    char *s;
};

struct b {
    long z;
};

static void f(const char *t, ...) {
    va_list a;
    va_start(a, t);
    for (; *t; t++)
        if (*t == 's')
            puts(va_arg(a, char *));
        else if (*t == 'a')
            printf("%d\n", va_arg(a, struct a *)->v);
        else
            printf("%d\n", *va_arg(a, int *));
    va_end(a);
}

int main(void) {
    struct a x = {3, "s"};
    f("sai", "q", &x, &x);
}
