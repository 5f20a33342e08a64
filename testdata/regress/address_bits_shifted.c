// Alignment is tested after a shift.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int bad = 0;
    for (int i = 0; i < 64; i++) {
        short *p = malloc(sizeof *p);
        *p = 1;
        if (((uintptr_t)p >> 1) & 3)
            bad++;
    }
    printf("%d\n", bad);
}
