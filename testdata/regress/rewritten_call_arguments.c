// Calls that become Go's own keep the values of their arguments, and gcc's order.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int numbers[4] = {4, 3, 2, 1}, line = 1;

static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static int *items(void) { return puts("items"), numbers; }
static int *key(void) { return puts("key"), &line; }
static int count(void) { return puts("count"), 4; }
static int tag(void) { return puts("tag"); }
static int *same(int *block) { return puts("block"), block; }
static long too_many(void) { return line = 2, -1; }

static void *short_block(short size) { return malloc((unsigned short)size); }
static void *tagged_block(int tag, size_t size) { return malloc(size); }
static void *swapped_block(size_t size, size_t count) { return calloc(count, size); }

static void *block_or_exit(size_t size, int at) {
    void *block = malloc(size);
    if (!block) {
        printf("failed at %d\n", at);
        exit(0);
    }
    return block;
}

int main(int argc, char **argv) {
    qsort(items(), count(), sizeof(int), compare);
    printf("%d\n", *(int *)bsearch(key(), numbers, count(), sizeof(int), compare));

    char *bytes = short_block((short)(40000 * argc));
    bytes[39999] = 3;
    printf("%d\n", bytes[39999]);

    int *block = tagged_block(tag(), count() * sizeof(int));
    block = realloc(same(block), count() * sizeof(int));
    size_t wrapping = ((size_t)argc << 62) + 2;
    memcpy(block, numbers, wrapping * sizeof(int));
    printf("%d\n", block[argc]);

    int *swapped = swapped_block(tag() * sizeof(int), count());
    int *multiplied = malloc((size_t)tag() * count() * sizeof(int));
    printf("%d\n", multiplied[argc] = swapped[argc]);

    short rows = -3 * argc, columns = -4 * argc;
    int *grid = calloc(rows, columns * sizeof(int));
    printf("%d\n", grid ? grid[argc] : -1);

    int *huge = block_or_exit(too_many() * sizeof(int), line);
    return huge[argc];
}
