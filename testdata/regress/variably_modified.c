/* A static pointer keeps its value from call to call, and takes its lengths anew. */
#include <stdio.h>
#include <stdlib.h>

static int cells[12] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};

static void step(int n) {
    static int (*row)[n];
    if (!row) row = (int (*)[n])cells;
    printf("%zu %d %d\n", sizeof *row, (*row)[0], row[1][0]);
    row++;
}

static int remembered(int n, int m) {
    typedef int grid[n][m];
    static grid *kept;
    static int (*rows[])[m] = {0, 0};
    static _Thread_local int (*own)[2][m];
    if (!kept) kept = calloc(1, sizeof *kept);
    rows[1] = *kept, own = (void *)kept;
    int (**last)[m] = &rows[1];
    (*kept)[n - 1][m - 1] += sizeof rows / sizeof rows[0];
    return (*last)[n - 1][m - 1] + (*own)[1][m - 1] + sizeof *own;
}

static int probe(int m, int c[m][m]) {
    typedef int square[m][m];
    square d;
    static int (*q)[m] = (void *)cells;
    int (*s)[m] = c;
    d[0][0] = s[1][1];
    return c[0][0] + d[0][0] + q[1][0];
}

int main(void) {
    step(2), step(3), step(1);
    printf("%d\n", remembered(2, 3));
    printf("%d\n", remembered(2, 3));
    printf("%d\n", probe(2, (int[2][2]){{1, 2}, {3, 4}}));
}
