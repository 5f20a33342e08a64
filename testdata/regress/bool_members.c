/* A member becomes a bool only where nothing else can see or set its bytes. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct sealed { int open, dirty; char tag; struct sealed *next; };
struct outer { char first; struct sealed inner[2]; int last; };
struct copied { int on; int count; };
struct stepped { int a, b; };
struct carried { int on, other; };
struct measured { int on, off; };

static void fill(void *block) { ((int *)block)[0] = 256; }

int main(int argc, char **argv) {
    struct outer *all = calloc(3, sizeof *all), spare;
    all[1].inner[1].open = argc > 0;
    all[1].inner[1].dirty = !all[0].inner[0].open;
    all[1].last = 9;
    all = realloc(all, 4 * sizeof(struct outer));
    memcpy(&all[3], &all[1], sizeof *all);
    memset(all, 0, 2 * sizeof *all);
    spare = all[3];
    printf("%d %d %d\n", spare.inner[1].open && spare.inner[1].dirty, spare.last, all[1].inner[1].open);
    free(all);

    int numbers[] = {5, 6};
    struct copied c = {argc > 0, 0};
    memcpy(&c, numbers, sizeof c);
    struct stepped s = {argc > 0, argc > 1};
    (&s.a)[1] = 7;
    struct carried v = {argc > 1, 0};
    fill(&v);
    struct measured m = {argc > 0, argc > 1};
    if (c.on && s.a && s.b && v.on && m.on && !m.off)
        printf("%d %d %d %zu\n", c.on, s.b, v.on, sizeof m);
}
