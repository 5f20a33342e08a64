/* A `void *` that is given and read as several types of numbers is a slice of bytes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static double convert(const void *value, int format) {
    switch (format) {
    case 0: return *(const signed char *)value;
    case 1: return ((const unsigned short *)value)[1];
    case 2: return *(const float *)value;
    default: return *(const double *)value;
    }
}
static unsigned sum(const void *data, size_t size) {
    const unsigned *word = data;
    unsigned total = 0;
    for (; size >= 4; size -= 4) total += *word++;
    for (const unsigned char *byte = (const unsigned char *)word; size--;) total += *byte++;
    return total;
}
int main(void) {
    unsigned char *bytes = calloc(24, 1);
    double half = 0.5;
    float numbers[] = {1.5f, 2.5f};
    memcpy(bytes + 8, &half, sizeof half);
    bytes[0] = 200, bytes[2] = 7;
    printf("%g %g %g %g\n", convert(bytes, 0), convert(bytes, 1), convert(&numbers[1], 2), convert(bytes + 8, 3));
    printf("%u %u %u\n", sum(bytes, 19), sum(numbers, sizeof numbers), sum(&half, sizeof half));
}
