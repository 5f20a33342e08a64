/* C23's variadic functions need no named parameter, and va_start needs none. */
#include <stdarg.h>
#include <stdio.h>

static int sum(...) {
    va_list list;
    va_start(list);
    int total = 0;
    for (int next; (next = va_arg(list, int));) total += next;
    va_end(list);
    return total;
}

static void say(const char *format, ...) {
    va_list list;
    va_start(list);
    vprintf(format, list);
    va_end(list);
}

int main(void) {
    int (*pointer)(...) = sum;
    say("%d %d\n", sum(1, 2, 3, 0), pointer(4, 0));
}
