/* Pointers that leave their object without being read there, and indexes that wrap to negative. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

static int *vector_from_one(int count) { return (int *)malloc(count * sizeof(int)) - 1; }

static int strided_sum(int *items, unsigned count, unsigned stride)
{
    return count ? *items + strided_sum(items + stride, count - 1, stride) : 0;
}

int main(void)
{
    int *vector = vector_from_one(3);
    for (int i = 1; i <= 3; i++)
        vector[i] = i;
    printf("%d\n", vector[3]);
    free(vector + 1);

    int items[6] = {1, 2, 3, 4, 5, 6}, others[4] = {1, 2, 3, 4}, *middle = others + 2;
    size_t small = 1, large = 2, wrapped = small - large;
    ptrdiff_t back = wrapped;
    printf("%d %d\n", strided_sum(items + 1, 2, 3), middle[back]);
    return 0;
}
