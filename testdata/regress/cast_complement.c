// A narrowing cast changes which bits a complement clears.
#include <stdio.h>
int main(void) {
    char c = (char)0xC1;
    int x = 0x12345;
    x &= (short)~0x8000;
    printf("%d %d\n", c & (char)~0x80, x);
}
