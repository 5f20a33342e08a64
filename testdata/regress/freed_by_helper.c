/* Blocks freed by a helper use little memory, though a table still points to them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#define COUNT 90
#define SIZE (4 << 20)
static char *blocks[COUNT];
static void release(char *block) {
    free(block);
}
int main(void) {
    long sum = 0;
    for (int i = 0; i < COUNT; i++) {
        blocks[i] = malloc(SIZE);
        memset(blocks[i], 1, SIZE);
        sum += blocks[i][i];
        release(blocks[i]);
    }
    struct rusage u;
    getrusage(RUSAGE_SELF, &u);
    printf("%ld %s\n", sum, u.ru_maxrss < 200000 ? "small" : "large");
    return 0;
}
