/* An unsigned number that is doubled or scaled often enough is a negative index. */
#include <limits.h>
#include <stdint.h>
#include <stdio.h>

static long joined(uint32_t high, uint32_t low) { return (uint64_t)high * 65536 * 65536 + low; }

int main(int argc, char **argv) {
    int first[4] = {1, 2, 3, 4}, second[4] = {5, 6, 7, 8}, third[4] = {9, 10, 11, 12};
    int *by_bits = first + 2, *by_halves = second + 2, *by_sums = third + 2;

    uint64_t bits = 0, sum = 1;
    for (int i = 0; i < 64; i++) bits = bits * 2 + (i < 63);
    for (int i = 0; i < 63; i++) sum += sum;
    for (int i = 0; i < 63; i++) sum |= sum >> 1;
    printf("%d %d %d\n", by_bits[(int64_t)bits], by_halves[joined(-argc, -argc)], by_sums[(long)sum]);

    int direct[4] = {1, 2, 3, 4}, stored[4] = {5, 6, 7, 8}, *at = direct + 3;
    at += ((char *)(direct + 1) - (char *)at) / sizeof(int);
    size_t count = -4L * argc / sizeof(int);
    printf("%d %d\n", *at, (stored + 2)[count]);

    int *extreme = first;
    if (argc > 9) {
        extreme = extreme - LONG_MIN;
        printf("%d\n", extreme[1UL << 63]);
    }
    printf("%d\n", *extreme);
}
