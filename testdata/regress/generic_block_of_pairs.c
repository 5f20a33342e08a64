// A generic allocator counts elements by C's size, though the struct has more fields in Go.
#include <stdio.h>
#include <stdlib.h>

struct code { int count; char *lengths; short *values; };
struct flagged { unsigned a : 1, b : 1, c : 1, d : 1, e : 1, f : 1; };

static void *checked_calloc(size_t count, size_t size) { return count < 1000 ? calloc(count, size) : NULL; }

int main(int argc, char **argv) {
    static char lengths[4] = {1, 2, 3, 4};
    static short values[4] = {5, 6, 7, 8};
    struct code *codes = checked_calloc(50, sizeof *codes);
    struct flagged *flags = checked_calloc(50, sizeof *flags);
    int total = 0;
    for (int i = 0; i < 50; i++) {
        codes[i].lengths = lengths + argc + i % 2;
        codes[i].values = values + argc;
        flags[i].f = i;
    }
    for (int i = 0; i < 50; i++) total += codes[i].lengths[-1] + codes[i].values[-1] + flags[i].f;
    printf("%d\n", total);
    return 0;
}
