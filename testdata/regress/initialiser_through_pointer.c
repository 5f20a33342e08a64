#include <stdio.h>
struct S { int a, b; };
int main(void) {
    int k = 0;
    struct S *p = 0;
again:;
    struct S s = {k + 1, p ? p->a : 0};
    p = &s;
    if (!k++) goto again;
    printf("%d\n", s.b);
}
