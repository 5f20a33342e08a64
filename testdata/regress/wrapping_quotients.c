// Negative bytes that are divided as unsigned give a huge count, which wraps back to a step down.
#include <stdio.h>
#include <stdlib.h>

#define NUMBERS static int numbers[8] = {10, 11, 12, 13, 14, 15, 16, 17}
#define STEP(name, count) \
    static int name(long bytes, size_t each) { \
        NUMBERS; \
        int *middle = numbers + 6; \
        return middle[count]; \
    }

STEP(by_variable, bytes / each)
STEP(by_shift, (size_t)bytes >> (each / 2))
STEP(masked, (bytes & ~(sizeof(int) - 1)) / sizeof(int))
STEP(twice, bytes / sizeof(short) / 2)
STEP(in_pairs, bytes / sizeof(long) * 2)
STEP(doubled, bytes / sizeof(int) << 1)
STEP(in_place, bytes /= sizeof(int))
STEP(parsed, strtoul("-8", NULL, 10) / sizeof(int))

static int subscript(int bytes) {
    NUMBERS;
    return numbers[4 + bytes / sizeof(int)];
}

static int address(int bytes) {
    NUMBERS;
    int *element = &numbers[4 + bytes / sizeof(int)];
    return *element;
}

int main(int argc, char **argv) {
    int bytes = -8 * argc;
    printf("%d %d %d %d\n", by_variable(bytes, 4), by_shift(bytes, 4), masked(bytes, 4), twice(bytes, 4));
    printf("%d %d %d %d\n", in_pairs(bytes, 4), doubled(bytes, 4), in_place(bytes, 4), parsed(bytes, 4));
    printf("%d %d\n", subscript(bytes), address(bytes));
}
