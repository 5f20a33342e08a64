// Blocks are told apart by 32 bits of their addresses.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int d = 0;
    static unsigned k[3000];
    for (int i = 0; i < 3000; i++) {
        char *p = malloc(4000);
        p[i] = 1;
        k[i] = (unsigned)(uintptr_t)p;
    }
    for (int i = 0; i < 3000; i++)
        for (int j = 0; j < i; j++)
            d += k[i] == k[j];
    printf("%d\n", d);
}
