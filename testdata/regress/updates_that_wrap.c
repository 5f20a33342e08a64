/* An update cuts its result to the variable's type, also where a config widens integers. */
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    int flags = argc, below = -5 * argc, far = argc;
    unsigned bits = 0xF0000001 * argc, count = argc, down = argc - 1, half = 0x80000000 * argc;
    flags |= 0x80000000;
    below += 1u;
    far += 0x100000000;
    bits <<= 4;
    count -= strlen("abc");
    down--;
    half >>= 1;
    printf("%d %d %d %d %d %d %d\n", flags < 0, below < 0, far == 1, bits == 16, count == 0xFFFFFFFE,
           down == 0xFFFFFFFF, half == 0x40000000);
}
