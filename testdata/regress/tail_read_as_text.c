// A string starts in the array before the tail.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHOW(x) printf("%ld\n", (long)(x))

struct s {
    struct s *n;
    char pre[4];
    char d[];
};

int main(void) {
    struct s *p = malloc(sizeof *p + 8);
    p->n = 0;
    memcpy(p->pre, "abcd", 4);
    strcpy(p->d, "efg");
    puts(p->pre);
    printf("%s\n", p->pre);
    SHOW(strlen(p->pre));
}
