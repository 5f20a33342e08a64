// The end of a block is read as `void *` and compared.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void f(int k, ...) {
    va_list a;
    va_start(a, k);
    char *s = va_arg(a, char *);
    void *p = va_arg(a, void *), *q = va_arg(a, void *);
    printf("%s %d %d\n", s, p == q, p == (void *)0);
    va_end(a);
}

int main(void) {
    int *m = malloc(16);
    char *c = malloc(4);
    m[1] = 0;
    c[1] = 0;
    f(0, "a", m + 4, m);
    f(0, "b", c + 4, c);
    f(0, "c", m + 1, &m[1]);
    f(0, "", m, m);
}
