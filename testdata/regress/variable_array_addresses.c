/* A variable-length array of one size is at one address, whatever sizes came between. */
#include <stdio.h>

int main(void)
{
    char *first[40];
    int moved = 0;
    for (int round = 0; round < 120; round++) {
        int size = round % 40;
        char scratch[size + 1];
        if (round < 40)
            first[size] = scratch;
        moved += first[size] != scratch;
    }
    printf("%d\n", moved);
    return 0;
}
