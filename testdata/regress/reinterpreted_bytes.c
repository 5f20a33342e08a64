/* Managed memory read as another type without pointers, also unaligned and cast back. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned sum(const unsigned char *bytes, size_t length, int align)
{
    unsigned total = 0;
    while (align && length && ((uintptr_t)bytes & 3) != 0)
        total += *bytes++, length--;
    const uint32_t *words = (const uint32_t *)bytes;
    for (; length >= 4; length -= 4, words++)
        total += (*words & 0xff) + (*words >> 8 & 0xff) + (*words >> 16 & 0xff) + (*words >> 24);
    bytes = (const unsigned char *)words;
    while (length--)
        total += *bytes++;
    return total;
}

static unsigned hash(const void *data, size_t size)
{
    const unsigned char *bytes = data;
    unsigned result = 7;
    for (size_t i = 0; i < size; i++)
        result = result * 31 + bytes[i];
    return result;
}

static unsigned backwards(const unsigned char *bytes, int count)
{
    const uint16_t *end = (const uint16_t *)(bytes + 2 * count);
    unsigned total = 0;
    for (int i = -count; i; i++)
        total = total * 3 + end[i];
    return total;
}

int main(void)
{
    unsigned char *buffer = malloc(23);
    for (int i = 0; i < 23; i++)
        buffer[i] = i * 11;
    for (int skip = 0; skip < 4; skip++)
        printf("%u %u %u\n", sum(buffer + skip, 23 - skip, 0), sum(buffer + skip, 23 - skip, 1), backwards(buffer + skip, 9));

    int numbers[3] = {1, -2, 3};
    double real = 0.1;
    float narrow = 1.5f;
    printf("%u %u %u %x\n", hash(numbers, sizeof numbers), hash(&real, sizeof real), hash("abc", 4), *(uint32_t *)&narrow);
    return 0;
}
