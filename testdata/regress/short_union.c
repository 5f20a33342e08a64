/* Bytes that are cast to unions may end inside the last one. */
#include <stdio.h>
#include <stdlib.h>
union u { unsigned char tag; long l; };
int f(union u *p, int i) { return p[i].tag; }
int main(void) {
    unsigned char *b = calloc(1, 12);
    b[8] = 4;
    printf("%d\n", f((union u *)b, 1));
}
