/* Null plus an offset is not null, a failure's handler may return, and two negative factors make a size. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct pair { int first, second; };
struct cell { char text[4]; };
struct table { struct cell cells[2]; char tail[4]; };

static int is_lenient = 1;

static void die(void) {
    if (is_lenient) return;
    exit(1);
}

static void *checked(size_t size) {
    void *block = malloc(size);
    if (!block) die();
    return block;
}

static void *product(int count, int size) { return malloc(count * size); }

static int length(struct cell *cell) {
    int count = 0;
    for (char *at = cell->text; *at; at++) count++;
    return count;
}

static int at_parts(int *middle, uint32_t high, uint32_t low, uint64_t base) { return middle[high * base + low]; }

int main(int argc, char **argv) {
    int *start = argc > 5 ? malloc(40) : NULL, *end = start + argc;
    printf("%td\n", end ? end - start : -1);

    struct pair *pairs = checked(((size_t)argc << 58) * sizeof *pairs);
    int *second = &pairs->second;
    printf("%d\n", pairs ? *second : -1);

    int *numbers = product(-2 * argc, -8);
    numbers[3] = 7;
    struct table table = {{{"abcd"}, {"efgh"}}, "ij"};
    int values[3] = {1, 2, 3};
    printf("%d %d %d\n", numbers[3], length(&table.cells[1]), at_parts(values + 2, -argc, -argc, 65536UL * 65536));
}
