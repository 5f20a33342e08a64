#include <errno.h>
#include <math.h>
#include <stdio.h>

int main(void) {
    double (*indirect)(double) = sqrt;
    for (volatile double x = -1; x <= 1; x++) {
        errno = 0;
        printf("%d", isnan(sqrt(x)) != 0);
        printf(" %d", errno == EDOM);
        errno = 0;
        printf(" %d", isnan(sqrtf(x)) != 0);
        printf(" %d", errno == EDOM);
        errno = 0;
        indirect(x);
        printf(" %d\n", errno == EDOM);
    }
}
