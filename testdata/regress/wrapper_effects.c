/* A function that does more than allocate is still called, once, with the real block. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int notes, lookups;

static size_t noted(size_t size) { return notes++, size; }

static void *cleared(size_t size) {
    void *block = malloc(size);
    if (!block) abort();
    memset(block, 0, noted(size));
    return block;
}

static void *checked(size_t size) {
    void *block = malloc(size);
    if (!block) abort();
    return block;
}

static struct allocator { void *(*get)(size_t); } allocator = {checked};

static struct allocator *current(void) { return lookups++, &allocator; }

static void *roughly(double size) { return malloc(size); }

static void *grown(void *old, size_t size) {
    void *block = realloc(old, size);
    if (!block) {
        printf("cannot grow '%s'\n", (char *)old);
        exit(0);
    }
    return block;
}

int main(int argc, char **argv) {
    int *zeros = cleared(8);
    printf("%d %d\n", notes, zeros[1]);

    int *values = current()->get((size_t)argc * 4 * sizeof *values);
    values[3] = 1;
    printf("%d %d\n", lookups, values[3]);

    char *bytes = roughly(argc * 12.5);
    bytes[11] = 1;
    printf("%d\n", bytes[11]);

    char *name = grown(NULL, 8);
    strcpy(name, "name");
    puts(grown(name, -16 * (size_t)argc));
}
