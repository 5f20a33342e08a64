// Members that only hold truths must not shrink a struct whose size shows.
#include <stdio.h>
#include <stdlib.h>

struct series { int used, dirty; int values[]; };
struct cell { short value; };
struct entry { int on, off; struct cell cell; };

int main(int argc, char **argv) {
    int count = argc + 15, sum = 0;
    struct series *both[2];
    for (int k = 0; k < 2; k++) {
        struct series *series = both[k] = calloc(1 + count / 2, sizeof *series);
        series->used = series->dirty = argc > 0;
        for (int i = 0; i < count; i++)
            series->values[i] = k + 1;
    }
    for (int i = 0; i < count && both[0]->used && both[0]->dirty; i++)
        sum += both[0]->values[i];

    struct entry entries[2];
    entries[0].on = argc > 0;
    entries[0].off = !argc;
    struct cell *first = &entries[0].cell, *second = &entries[1].cell;
    if (entries[0].on && !entries[0].off)
        printf("%d %d\n", sum, (int)(second - first));
    return 0;
}
