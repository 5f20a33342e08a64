/* An assignment of a struct takes along the text that lies in its padding. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct s { long a; char c; char d[1]; };
int main(void) {
    struct s *p = calloc(1, sizeof *p), *q = calloc(1, sizeof *q);
    strcpy(p->d, "abcde");
    *q = *p;
    puts(q->d);
}
