#include <stdio.h>
struct S { int a, b; };
int main(void) {
    int k = 0;
again:;
    struct S s = {k ? s.a + 10 : 1, 2};
    if (!k++) goto again;
    printf("%d\n", s.a);
}
