/* An iteration statement is a block (C11 6.8.5p5), and a type name can be aligned. */
#include <stdio.h>

enum { level = 1 };
char _Alignas(char __attribute__((aligned(32)))) wide;

int main(void) {
    do {
        printf("%d\n", level);
    } while (sizeof(enum { level = 2 }) == 0);
    printf("%d\n", level);
    printf("%zu %zu\n", __alignof__(wide), _Alignof(short __attribute__((aligned(8)))));
    return 0;
}
