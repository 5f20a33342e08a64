/* A copy of a struct takes along the elements that lie in its padding. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct s { int a; char c; char d[1]; };
int main(void) {
    struct s *p = malloc(sizeof *p), *q = malloc(sizeof *q);
    p->a = 1, p->c = 2;
    for (int i = 0; i < 3; i++) p->d[i] = 65 + i;
    memcpy(q, p, sizeof *p);
    for (int i = 0; i < 3; i++) printf("%d\n", q->d[i]);
}
