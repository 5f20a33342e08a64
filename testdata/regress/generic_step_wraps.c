// A step of unsigned factors is negative as an `int`.
#include <stdio.h>

static void *nu(void *p, unsigned i, unsigned s) { return (char *)p + (int)(i * s); }

int main(void) {
    int a[] = {3, 1, 2};
    char *s[] = {"z", "a", "m"};
    printf("%d %s\n", *(int *)nu(a + 2, -1, 4), *(char **)nu(s + 2, -2, 8));
}
