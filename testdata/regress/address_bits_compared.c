// The lowest bits of an address are compared with a variable.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int bad = 0;
    for (int i = 0; i < 64; i++) {
        short *p = malloc(sizeof *p);
        *p = 1;
        size_t want = 0;
        if (i > 99)
            want = 1;
        if (((uintptr_t)p & 7) != want)
            bad++;
    }
    printf("%d\n", bad);
}
