// Pointers are ordered against a small number.
#include <stdio.h>
#include <stdlib.h>

struct n {
    int v;
};

static int ok(struct n *p) { return p > (struct n *)1; }

static int get(struct n *p) { return ok(p) ? p->v : -1; }
struct n g = {6};

int main(void) {
    struct n *h = malloc(sizeof *h);
    h->v = 5;
    printf("%d %d %d\n", get(h), get(&g), get((struct n *)1));
}
