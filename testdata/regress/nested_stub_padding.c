/* A nested struct's tail may lie in the padding of the outer one, which an assignment copies. */
#include <stdio.h>
#include <stdlib.h>
#define SHOW(x) printf("%ld\n", (long)(x))

struct s {
    char *a;
    struct {
        char c;
        char d[1];
    } t;
};
int main(void) {
    struct s *p = calloc(1, 32), *q = calloc(1, 32);
    p->a = "x";
    for (int i = 0; i < 5; i++)
        p->t.d[i] = 65 + i;
    *q = *p;
    for (int i = 0; i < 5; i++)
        SHOW(q->t.d[i]);
}
