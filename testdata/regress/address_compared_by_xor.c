// Blocks are told apart by `^`.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static uintptr_t k[2000];

int main(void) {
    int d = 0;
    for (int i = 0; i < 2000; i++) {
        char *p = malloc(4000);
        p[i] = 1;
        k[i] = (uintptr_t)p;
    }
    for (int i = 0; i < 2000; i++)
        for (int j = 0; j < i; j++)
            d += !(k[i] ^ k[j]);
    printf("%d\n", d);
}
