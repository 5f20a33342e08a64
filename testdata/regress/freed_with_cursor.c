/* Freed blocks use little memory, though a table still points to them and a cursor was measured against each. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#define COUNT 90
#define SIZE (4 << 20)
static char *blocks[COUNT];
int main(void) {
    long sum = 0;
    for (int i = 0; i < COUNT; i++) {
        blocks[i] = malloc(SIZE);
        memset(blocks[i], 1, SIZE);
        char *cursor = blocks[i] + i;
        sum += *cursor + (cursor - blocks[i]);
        free(blocks[i]);
    }
    struct rusage u;
    getrusage(RUSAGE_SELF, &u);
    printf("%ld %s\n", sum, u.ru_maxrss < 200000 ? "small" : "large");
    return 0;
}
