// A large number that is made by a shift is no counter, so one more may carry into the next bit.
#include <stdint.h>
#include <stdio.h>

uint64_t all = ~0ull;

int main(void) {
    uint64_t high = (uint32_t)(((all >> 2) + 1) >> 30), higher = (uint32_t)(((all >> 7) + 1) >> 25);
    printf("%lu %lu\n", high, higher);
}
