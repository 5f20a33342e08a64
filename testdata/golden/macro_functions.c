/* Function-like macros become functions where a call does the same. */
#include <stdio.h>
#include <stdlib.h>

struct range { int first, last; };

/* Rotates to the left. */
#define ROTATE(x, n) (((x) << (n)) | ((x) >> (32 - (n))))
#define SQUARE(x) ((x) * (x))
#define IS_DIGIT(c) ((c) >= '0' && (c) <= '9')
#define LENGTH(r) ((r)->last - (r)->first + 1)
#define AT(row, column) ((row) * 4 + (column))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define FIRST(r) ((r)->first)
#define OR_ELSE(known, value) ((known) ? (value) + 1 : -1)

static int next(void) {
    static int count;
    return ++count;
}

int main(void) {
    unsigned bits = 0x80000001;
    double side = 1.5;
    struct range range = {3, 7}, *nothing = NULL;
    int *cells = calloc(8, sizeof *cells);
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 4; column++)
            cells[AT(row, column)] = SQUARE(row + column);
    printf("%u %g %d\n", ROTATE(bits, 4), SQUARE(side), SQUARE(SQUARE(cells[7])));
    for (const char *c = "a1"; *c; c++)
        printf("%d\n", IS_DIGIT(*c));
    printf("%d %d\n", LENGTH(&range), MAX(FIRST(&range), cells[6]));

    /* These stay expanded: one argument has a side effect, and one must not be evaluated. */
    int product = SQUARE(next());
    printf("%d %d\n", product, OR_ELSE(nothing != NULL, nothing->first));
    free(cells);
    return 0;
}
