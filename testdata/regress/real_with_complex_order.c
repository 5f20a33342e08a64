#include <stdio.h>
static double n(int k) { printf("%d", k); return k; }
static _Complex double z(int k) { printf("%d", k); return k; }
static _Complex double g = 1;
static double f(void) { g += 10; return 1; }
int main(void) {
    _Complex double r = n(1) * z(2);
    printf(" %g\n", __real__ r);
    r = g * f();
    printf("%g\n", __real__ r);
}
