// An `int *` is read as bytes, by a function that reads both.
#include <stdarg.h>
#include <stdio.h>

static void f(const char *t, ...) {
    va_list a;
    va_start(a, t);
    for (; *t; t++)
        if (*t == 'b') {
            unsigned char *p = va_arg(a, unsigned char *);
            printf("%d\n", p[1]);
        } else
            printf("%d\n", *va_arg(a, int *));
    va_end(a);
}

int main(void) {
    int x = 0x305;
    f("ib", &x, &x);
}
