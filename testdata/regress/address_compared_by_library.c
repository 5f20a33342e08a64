// Blocks are told apart by `memcmp` of their addresses.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct k {
    uintptr_t a;
};

int main(void) {
    int d = 0;
    static struct k k[2000];
    for (int i = 0; i < 2000; i++) {
        char *p = malloc(4000);
        p[i] = 1;
        k[i].a = (uintptr_t)p;
    }
    for (int i = 0; i < 2000; i++)
        for (int j = 0; j < i; j++)
            d += !memcmp(k + i, k + j, sizeof *k);
    printf("%d\n", d);
}
