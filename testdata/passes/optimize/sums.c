#include <stdio.h>

struct point { double x, y; };
static double cells[4], steps[4] = {1, 2, 4, 8};
static void halve(void) { cells[0] /= 2; }

// shows: \bsum\b

// fires
static void update(double *c, const double *a, int n) {
    for (int k = 0; k < n; k++) c[0] += a[k];
}

// fires
static void assignment(double *c, const double *a, int n) {
    for (int k = 0; k < n; k++) c[0] = c[0] - a[k];
}

// fires
static void two_members(struct point *p, const double *a, int n) {
    for (int k = 0; k < n; k++) { p->x += a[k]; p->y += p->x; }
}

// stays: not every round makes the update
static void conditional(double *c, const double *a, int n) {
    for (int k = 0; k < n; k++) if (c) c[0] += a[k];
}

// stays: the loop may be left before the update
static void jumps(double *c, const double *a, int n) {
    for (int k = 0; k < n; k++) { if (!c) break; c[0] += a[k]; }
}

// stays: the loop writes other memory
static void other_store(double *c, double *d, int n) {
    for (int k = 0; k < n; k++) { c[0] += 1; d[0] = k; }
}

// stays: the two sums may be one place
static void two_sums(double *c, double *d, int n) {
    for (int k = 0; k < n; k++) { c[0] += 1; d[0] += 2; }
}

// stays: the loop makes a call
static void calls(double *c, int n) {
    for (int k = 0; k < n; k++) { c[0] += 1; halve(); }
}

// stays: the loop writes a local whose address is taken
static double addressed_local(int n) {
    double own = 0, *c = &own;
    for (int k = 0; k < n; k++) { c[0] += 1; own *= 2; }
    return own;
}

// stays: the place moves
static void moves(double *c, const double *a, int n) {
    for (int k = 0; k < n; k++) c[k] += a[k];
}

// stays: the place depends on a sum
static void moves_itself(double *c, int n) {
    for (int k = 0; k < n; k++) c[c[0] > 1] += 1;
}

// stays: the condition has an effect
static void counts_down(double *c, int n) {
    while (n--) c[0] += n;
}

// stays: the place is volatile
static void watched(volatile double *c, int n) {
    for (int k = 0; k < n; k++) c[0] += k;
}

// stays: a load of an integer does not wait as long
static void integers(int *c, int n) {
    for (int k = 0; k < n; k++) c[0] += k;
}

#define TWICE(x) x x

// stays: the round is long enough to hide the wait
static void long_round(double *c, int n) {
    int m = 0;
    for (int k = 0; k < n; k++) { TWICE(TWICE(TWICE(TWICE(TWICE(m = (m + k) % 7 + 1;))))) c[0] += m; }
}

// The first load needs no test of the loop's condition before it.
// shows: \bsum := c\[0\]

// fires
static void always_runs(double *c, const double *a) {
    for (int k = 0; k < 4; k++) c[0] += a[k];
}

// fires
static void just_stored(double *c, const double *a, int n) {
    c[0] = 1;
    for (int k = 0; k < n; k++) c[0] += a[k];
}

// stays: the place need not exist if no round runs
static void may_not_run(double *c, const double *a, int n) {
    for (int k = 0; k < n; k++) c[0] += a[k];
}

static void show(void) {
    printf("%g %g %g %g\n", cells[0], cells[1], cells[2], cells[3]);
    for (int k = 0; k < 4; k++) cells[k] = 0;
}

int main(void) {
    update(cells, steps, 4), update(cells, cells, 1), show();
    assignment(cells, steps, 4), show();
    conditional(NULL, steps, 4), jumps(NULL, steps, 4);
    other_store(cells, cells, 4), two_sums(cells, cells, 4), show();
    calls(cells, 4), show();
    moves(cells, steps, 4), show();
    moves_itself(cells, 4), show();
    counts_down(cells, 4), show();
    struct point p = {0, 0};
    volatile double seen = 0;
    int count = 0;
    two_members(&p, steps, 4), watched(&seen, 4), integers(&count, 4);
    printf("%g %g %g %g %d\n", p.x, p.y, addressed_local(3), seen, count);
    long_round(cells, 2), always_runs(cells + 1, steps), just_stored(cells + 2, steps, 4);
    may_not_run(NULL, steps, 0), may_not_run(cells + 3, steps, 4), show();
    return 0;
}
