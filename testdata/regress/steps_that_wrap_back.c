/* An unsigned index that has wrapped steps back, wherever it was worked out. */
#include <stdint.h>
#include <stdio.h>

struct view { size_t stride; };
static size_t global_stride;

static int at_sum(int *middle, size_t a, size_t b) { return middle[a + b]; }

static int at_parts(int *middle, unsigned high, unsigned low, unsigned base) {
    size_t index = (size_t)high * base * base + low;
    return middle[index];
}

static int at_doubled(int *middle, int times) {
    size_t last = 1, index = 0;
    while (times-- > 0) index = last + index, last = index + 1;
    return middle[index];
}

static size_t count_ints(long bytes) { return bytes / sizeof(int); }
static void count_longs(long bytes, size_t *count) { *count = bytes / sizeof(long); }

static int by_parameter(int *middle, size_t count) { return middle[count]; }
static int by_member(long *middle, struct view *view) { return middle[view->stride]; }
static int by_global(short *middle) { return middle[global_stride]; }
static int by_shift(short *middle, size_t bytes) { return middle[bytes >> 1]; }
static int by_difference(int *middle, size_t to, size_t from) { return middle[(to - from) / sizeof(int)]; }

int main(int argc, char **argv) {
    int a[] = {1, 2, 3}, b[] = {1, 2, 3}, c[] = {1, 2, 3};
    size_t half = SIZE_MAX / 2;
    printf("%d %d %d\n", at_sum(a + 1, half, half + 1), at_parts(b + 2, -1, -1, 65536), at_doubled(c + 1, 64));

    int ints[] = {1, 2, 3}, more_ints[] = {1, 2, 3};
    long longs[] = {4, 5, 6}, more_longs[] = {4, 5, 6}, *last = more_longs + 2;
    short shorts[] = {7, 8, 9}, more_shorts[] = {7, 8, 9};
    struct view view = {-8L * argc / sizeof(long)};
    global_stride = -2 * argc / sizeof(short);
    printf("%d %d %d\n", by_parameter(ints + 2, count_ints(-4 * argc)), by_member(longs + 2, &view), by_global(shorts + 2));
    size_t count;
    count_longs(-8 * argc, &count);
    printf("%ld %d %d\n", last[count], by_shift(more_shorts + 2, -2 * argc), by_difference(more_ints + 2, 4, 8));
}
