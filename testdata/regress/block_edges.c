/* Addresses at the end of a block, and a struct's array that runs on into the room for more structs. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct counted { int count; int values[2]; };

static int misalignment(const char *at) { return (uintptr_t)at & 3; }

int main(int argc, char **argv) {
    char *block = malloc(6);
    for (int i = 0; i <= 6; i++) printf("%d", misalignment(block + i));

    struct counted *counted = malloc(4 * sizeof *counted);
    for (int i = 0; i < 10; i++) counted->values[i] = i;
    printf(" %d\n", counted->values[8 + argc]);

    int columns = argc + 1, matrix[3][columns];
    matrix[2][1] = 7;
    printf("%d\n", *(int *)(uintptr_t)&matrix[2][1]);
}
