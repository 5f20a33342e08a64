/* The first row behind a pointer, walked on into the next rows, in managed and in raw memory. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static int sum(const int *cells, int count) { return count ? *cells + sum(cells + 1, count - 1) : 0; }

int main(void)
{
    int(*managed)[2] = calloc(3, sizeof *managed), (*raw)[2] = calloc(3, sizeof *raw), last = 5;
    volatile uintptr_t address = (uintptr_t)raw;
    for (int i = 0; i < 6; i++)
        managed[i / 2][i % 2] = raw[i / 2][i % 2] = i;
    int *walk = raw[0], *one = &raw[0][last], *other = &managed[0][last];
    printf("%d %d %d %d %d\n", sum(managed[0], 6), walk[4], *one, *other, address != 0);
    return 0;
}
