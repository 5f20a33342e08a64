/* A size that wraps round asks for a short block. Only calloc notices the overflow. */
#include <stdio.h>
#include <stdlib.h>

struct flags { int is_open, is_dirty; };
struct line { char *text; };

static void *narrow_product(unsigned count, unsigned size) { return malloc(count * size); }

static void *narrow_size(unsigned size) { return malloc(size); }

static void *product_or_exit(size_t count, size_t size) {
    void *block = malloc(count * size);
    if (!block) exit(1);
    return block;
}

static void *resize_or_exit(void *old, size_t size) {
    void *block = realloc(old, size);
    if (!block) {
        printf("no room for %zu bytes\n", size);
        exit(0);
    }
    return block;
}

int main(int argc, char **argv) {
    size_t count = ((size_t)argc << 62) + 3;
    int *numbers = malloc(count * sizeof *numbers);
    numbers[2] = 4;
    numbers = realloc(numbers, (count + 2) * sizeof *numbers);
    numbers[4] = 5;
    int *refused = calloc(count, sizeof *refused), *cleared = calloc(count * 4, sizeof *cleared);
    printf("%d %d %d\n", numbers[2] + numbers[4], refused ? refused[1] : -1, cleared[11]);

    /* Go gives both structs another size than C does. */
    size_t many = ((size_t)argc << 61) + 2;
    struct flags *flags = malloc(many * sizeof *flags);
    struct line *lines = malloc(many * sizeof *lines);
    flags[1].is_open = argc > 0, flags[1].is_dirty = argc > 1;
    lines[1].text = argv[0] + 1;
    printf("%d %d\n", flags[1].is_open && !flags[1].is_dirty, lines[1].text[-1] == argv[0][0]);

    unsigned half = 0x80000002u * argc;
    short *shorts = narrow_product(half, sizeof *shorts);
    char *bytes = narrow_product(half, half), *more = narrow_size(half * half);
    long *longs = product_or_exit(count, sizeof *longs);
    shorts[1] = bytes[3] = more[3] = longs[2] = 6;
    longs = resize_or_exit(longs, (count + 1) * sizeof *longs);
    longs[3] = 7;
    printf("%ld\n", shorts[1] + bytes[3] + more[3] + longs[2] + longs[3]);
    longs = resize_or_exit(longs, (count >> 4) * sizeof *longs);
    return longs[1];
}
