/* Complex constants whose results Go's compiler would reject. */
#include <complex.h>
#include <stdio.h>

int main(void) {
    double complex huge = (1e308 + 1.0 * I) + (1e308 + 1.0 * I);
    double complex product = (1e200 + 0.0 * I) * (1e200 + 0.0 * I);
    double complex pole = (1.0 + 1.0 * I) / (0.0 + 0.0 * I);
    int truncated = 2.5 + 1.0 * I;
    printf("%g %g %g %g %d\n", creal(huge), cimag(huge), creal(product), creal(pole), truncated);
    return 0;
}
