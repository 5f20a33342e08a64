/* Thread-local variables keep a large alignment. */
#include <stdint.h>
#include <stdio.h>
static __thread char first __attribute__((aligned(4096))) = 1, second __attribute__((aligned(4096)));
int main(void) {
    volatile uintptr_t a = (uintptr_t)&first, b = (uintptr_t)&second;
    printf("%d %d\n", (int)(a % 4096), (int)(b % 4096));
}
