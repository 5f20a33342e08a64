/* A sum may stay in a variable only while nothing else can change it or move it. */
#include <stdio.h>

typedef struct { float re, im; } pair;
static double grand;

static void total(double *to, const double *from, int n) { for (int i = 0; i < n; i++) *to += from[i]; }
static void two(double *a, double *b, int n) { for (int i = 0; i < n; i++) { *a += 1; *b += *a; } }
static void reset(double *a, double *b, int n) { for (int i = 0; i < n; i++) { *a += 1; b[i] = 0.5; } }
static void moves(double *a, int n) { for (int i = 0, j = 0; i < n; i++) { a[j] += 2; j = i / 2; } }
static void steps(double *a, int n) { int i; for (i = 0; i < n; i++) { *a -= 1; a++; } }
static void points(double *a) { for (int i = 0; i < 3; i++) a[(int)a[0]] += 1; }
static void maybe(double *a, int n) { for (int i = 0; i < 3; i++) { if (i >= n) break; *a += 1; } }
static void never(double *a, int n) { for (int i = 0; i < 3; i++) if (i < n) *a += 1; }
static void bump(void) { grand *= 2; }

static void pairs(pair *to, const pair *from, int n)
{
    int i = 1;
    to[0] = from[0];
    while (i < n) {
        do { to[0].re += from[i].re * 0.1; to[0].im = to[0].re - to[0].im; } while (0);
        i++;
    }
}

static double through_a_local(int n)
{
    double x = 1, *p = &x, row[2] = {0, 0};
    for (int i = 0; i < n; i++) { *p += 1; x *= 2; }
    for (int i = 0; i < n; i++) { row[n & 1] += 1; row[i & 1] = 5; }
    return x + row[0] + row[1];
}

static int counts_down(double *a, int n, int m)
{
    while (n--)
        for (int i = 0; i < m; i++)
            *a = i + *a;
    return n;
}

int main(void)
{
    double a[4] = {1, 2, 3, 4};
    pair p[3] = {{1, 2}, {3, 4}, {5, 6}};
    total(a + 1, a, 4), total(NULL, a, 0), maybe(NULL, 0), never(NULL, 0);
    two(a, a, 3), reset(a + 2, a + 1, 3), moves(a, 4), steps(a, 3);
    printf("%g %g %g %g\n", a[0], a[1], a[2], a[3]);
    a[0] = 0;
    points(a);
    int left = counts_down(a + 3, 2, 3);
    pairs(p + 1, p, 3);
    for (int i = 0; i < 3; i++) grand += a[i];
    for (int i = 0; i < 3; i++) { grand += 1; bump(); }
    printf("%g %g %g %d %.9g %.9g %g %g\n", a[0], a[1], a[3], left, p[1].re, p[1].im, grand, through_a_local(3));
    return 0;
}
