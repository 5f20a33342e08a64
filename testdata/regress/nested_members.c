/* A pointer into an array member leaves its struct for the one around it, or goes back past a pointer. */
#include <stdint.h>
#include <stdio.h>

struct inner { int values[2]; };
struct middle { int header; struct inner inner; };
struct outer { struct middle middle; int trailer[2]; };
struct keyed { long key; char *name; long values[2]; };

static int sum(struct inner *inner, int count) {
    int total = 0;
    for (int *value = inner->values; count--; value++) total += *value;
    return total;
}

static int sum_from(struct middle *middle) { return sum(&middle->inner, 4); }

static int header_of(struct inner *inner) {
    int *first = inner->values;
    return first[-1];
}

static long key_of(long *values) { return values[-2]; }

static int at_halves(int *middle, uint64_t high, uint32_t low) {
    high *= 65536;
    uint64_t upper = high * 65536;
    return middle[upper + low];
}

int main(void) {
    struct outer outer = {{7, {{1, 2}}}, {3, 4}};
    printf("%d %d\n", sum_from(&outer.middle), header_of(&outer.middle.inner));

    char name[] = "name";
    struct keyed keyed = {5, name, {1, 2}};
    printf("%c %ld\n", keyed.name[1], key_of(keyed.values));

    int table[4] = {1, 2, 3, 4};
    printf("%d\n", at_halves(table + 2, 0xFFFFFFFFu, 0xFFFFFFFEu));
}
