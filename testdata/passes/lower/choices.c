#include <math.h>
#include <stdio.h>

static int calls, best;
static int next(void) { return ++calls; }

// shows: \b(min|max)\(

// fires
static int least(int a, int b) { return a < b ? a : b; }

// fires
static int greatest(int a, int b) { return a <= b ? b : a; }

// fires
static int clamped(int x, int a) {
    if (a < x) x = a;
    return x;
}

// stays: Go's `min` treats NaN in another way
static double least_float(double a, double b) { return a < b ? a : b; }

// stays: an operand has an effect
static int least_call(int b) { return next() < b ? next() : b; }

// stays: the branches are not the operands
static int other_branch(int a, int b) { return a < b ? a : b + 1; }

// stays: the comparison is in another type
static int other_type(int a, int b) { return (unsigned)a < (unsigned)b ? a : b; }

// stays: the comparison is no ordering
static int equal(int a, int b) { return a == b ? a : b; }

// stays: another thread could see the added store
static void clamped_global(int a) { if (a > best) best = a; }

// stays: the variable's address is kept
static int clamped_addressed(int x, int a) {
    static int *kept;
    kept = &x;
    if (a < x) x = a;
    return *kept;
}

// stays: the branch does more
static int clamped_and_counted(int x, int a) {
    if (a < x) { x = a; calls++; }
    return x;
}

int main(void) {
    printf("%d %d %d %g\n", least(1, 2), greatest(1, 2), clamped(2, 1), least_float(NAN, 1));
    printf("%d %d %d %d\n", least_call(5), other_branch(2, 1), other_type(-1, 1), equal(1, 2));
    clamped_global(3);
    printf("%d %d\n", best, clamped_and_counted(2, 1));
    printf("%d\n", calls);
    printf("%d\n", clamped_addressed(2, 1));
    return 0;
}
