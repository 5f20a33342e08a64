// Go rejects a constant index below zero, even where it never runs.
#include <stdio.h>

struct pair { int a, b; };
static char text[8] = "abcdefg";

static int before_array(int runs) { return runs ? *(text - 1) : 0; }
static int before_slice(char *p, int runs) { return runs ? (p - 1)[0] + *(p - 1u) + *(p - sizeof(int)) : 0; }
static int before_struct(struct pair *p, int runs) { return runs ? (p - 1)->a : p->b; }

int main(void) {
    struct pair pairs[2] = {{1, 2}};
    printf("%d %d %d\n", before_array(0), before_slice(text, 0), before_struct(pairs, 0));
    return 0;
}
