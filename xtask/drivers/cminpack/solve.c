/* Fits a sum of bumps to samples, or finds a root of a banded system, with MINPACK's solvers. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cminpack.h"

static double bumps(int n, const double *x, double t)
{
    double sum = 0;
    for (int k = 0; k < n; k += 2)
        sum += x[k] / (1 + (t - x[k + 1]) * (t - x[k + 1]));
    return sum;
}

static int residuals(void *samples, int m, int n, const double *x, double *f, int flag)
{
    for (int i = 0; i < m; i++)
        f[i] = bumps(n, x, 2.0 * n * i / m) - ((const double *)samples)[i];
    return 0;
}

static int banded(void *unused, int n, const double *x, double *f, int flag)
{
    for (int i = 0; i < n; i++)
        f[i] = (3 - 2 * x[i]) * x[i] - (i ? x[i - 1] : 0) - 2 * (i < n - 1 ? x[i + 1] : 0) + 1;
    return 0;
}

int main(int argc, char **argv)
{
    int n = atoi(argv[2]), m = 12 * n, room = 2 * m * n, *pivots = calloc(n, sizeof(int));
    double *x = calloc(n, sizeof(double)), *work = calloc(room, sizeof(double));
    double *f = calloc(m, sizeof(double)), *samples = calloc(m, sizeof(double));
    for (int round = atoi(argv[3]); round > 0; round--) {
        int status;
        if (strcmp(argv[1], "fit") == 0) {
            for (int k = 0; k < n; k += 2)
                x[k] = 1 + (k + round) % 5, x[k + 1] = 2 * k + 1;
            for (int i = 0; i < m; i++)
                samples[i] = bumps(n, x, 2.0 * n * i / m) + (i * 7 % 11 - 5) * 0.002;
            for (int k = 0; k < n; k++)
                x[k] += 0.3;
            status = lmdif1(residuals, samples, m, n, x, f, 1e-10, pivots, work, room);
        } else {
            for (int k = 0; k < n; k++)
                x[k] = -1 - 0.01 * round;
            status = hybrd1(banded, NULL, n, x, f, 1e-10, work, room);
        }
        printf("%d %.9f %.9f\n", status, x[0], x[n - 1]);
    }
    return 0;
}
