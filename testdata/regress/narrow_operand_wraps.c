// A 32-bit difference wraps before it joins a 64-bit product.
#include <stdint.h>
#include <stdio.h>
int main(void) {
    uint32_t now = 5, then = 0xfffffff0u;
    int64_t us = 1000ULL * (now - then);
    uint64_t ns = 1000L * (now - then);
    printf("%ld %lu\n", us, ns);
}
