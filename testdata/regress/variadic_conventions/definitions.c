#include <stdarg.h>
#include <string.h>

long declared_fixed(int count, ...) {
    va_list list;
    va_start(list, count);
    long sum = 0;
    while (count--) sum += va_arg(list, long);
    va_end(list);
    return sum;
}

int declared_variadic(int a, int b, const char *text) { return a + b + strlen(text); }

long declared_old(int count, ...) {
    va_list list;
    va_start(list, count);
    long value = count + va_arg(list, long);
    va_end(list);
    return value;
}
