#include <stdarg.h>
#include <stdio.h>

struct pair { int *items; };

// shows: libc\.VaPointer\[(\*pair|\[\]uint32)\]

// fires
static int own_type(int count, ...) {
    va_list list;
    int sum = 0;
    va_start(list, count);
    while (count--) sum += va_arg(list, struct pair *)->items[1];
    va_end(list);
    return sum;
}

// stays: it also reads a type that programs take for this one
static int other_type(int count, ...) {
    va_list list;
    va_start(list, count);
    int first = count > 1 ? va_arg(list, int *)[1] : va_arg(list, unsigned *)[1];
    va_end(list);
    return first;
}

int main(void) {
    int items[2] = {1, 2}, numbers[2] = {4, 5};
    struct pair a = {items}, b = {items};
    printf("%d %d\n", own_type(2, &a, &b), other_type(1, numbers));
    return 0;
}
