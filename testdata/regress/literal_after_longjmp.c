// A compound literal is the same object after a jump back.
#include <stdio.h>
#include <setjmp.h>
static jmp_buf j;
static int n, *q;
int main(void) {
    setjmp(j);
    int *p = (int[]){n + 1, 7};
    printf("%d %d\n", p[1], p == q);
    q = p;
    if (++n < 2) longjmp(j, 1);
}
