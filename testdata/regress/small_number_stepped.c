// A small number is stepped to null, and past the first page.
#include <stdio.h>

static char *adv(char *p, int n) { return p + n; }

static int eq(char *a, char *b) { return a == b; }

int main(void) {
    char b[8];
    printf("%d %d %d\n", eq(adv(b, 2), b + 2), eq(adv((char *)8, 8), (char *)16),
           eq(adv((char *)4090, 10), (char *)4100));
    printf("%d\n", eq(adv((char *)1, -1), 0));
}
