/* Blocks freed through a copy of their pointer use little memory, though a table still points to them. */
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
        char *block = blocks[i] = malloc(SIZE);
        memset(block, 1, SIZE);
        sum += blocks[i][i];
        free(block);
    }
    struct rusage u;
    getrusage(RUSAGE_SELF, &u);
    printf("%ld %s\n", sum, u.ru_maxrss < 200000 ? "small" : "large");
    return 0;
}
