/* An index computed from unsigned values can be negative. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

/* Eight bytes shifted together fill the sign bit. */
static long read_big_endian(const unsigned char *bytes) {
    unsigned long value = 0;
    for (int i = 0; i < 8; i++)
        value = value << 8 | bytes[i];
    return value;
}
static void offset_from_bytes(void) {
    unsigned char bytes[8] = {255, 255, 255, 255, 255, 255, 255, 254};
    int values[6] = {1, 2, 3, 4, 5, 6};
    int *p = values + 4;
    printf("%d\n", p[read_big_endian(bytes)]);
}

/* A hash that has wrapped leaves a negative remainder once it is converted to long. */
static void signed_remainder_of_hash(void) {
    int counts[13] = {0};
    int *middle = counts + 6;
    unsigned long hash = 5381;
    for (const char *s = "hello wonderful world"; *s; s++) {
        hash = hash * 33 + (unsigned char)*s;
        middle[(long)hash % 7]++;
    }
    for (int i = 0; i < 13; i++)
        printf("%d%c", counts[i], i < 12 ? ' ' : '\n');
}

/* Shifting a byte to the top and back extends its sign. */
static void sign_extension_by_shifts(void) {
    int values[5] = {1, 2, 3, 4, 5};
    int *p = values + 3;
    unsigned instruction = atoi("254");
    long offset = (int64_t)((uint64_t)instruction << 28 << 28) >> 56;
    printf("%d\n", p[offset]);
}

/* A size_t stride with every bit set steps backwards. */
static int strided(int *p, size_t index, size_t stride) {
    return p[index * stride];
}
static void stride_that_wraps(void) {
    int values[5] = {1, 2, 3, 4, 5};
    size_t stride = 0xffffffffu;
    stride = stride << 16 | 0xffff;
    stride = stride << 16 | 0xffff;
    printf("%d\n", strided(values + 4, 2, stride));
}

int main(void) {
    offset_from_bytes();
    signed_remainder_of_hash();
    sign_extension_by_shifts();
    stride_that_wraps();
    return 0;
}
