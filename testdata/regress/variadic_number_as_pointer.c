// A `long` is read as a pointer, by a function that also reads an `int`.
#include <stdarg.h>
#include <stdio.h>

static void f(int k, ...) {
    va_list a;
    va_start(a, k);
    for (; k--;) {
        char *s = va_arg(a, char *);
        if (s == (char *)-1)
            puts("m1");
        else if (s == (char *)1)
            puts("one");
        else
            puts(s);
    }
    printf("%d\n", va_arg(a, int));
    va_end(a);
}

int main(void) {
    f(3, "a", (char *)1, (char *)-1, 5);
    f(2, "b", -1L, 7);
}
