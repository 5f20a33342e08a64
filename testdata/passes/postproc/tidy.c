#include <math.h>
#include <stdio.h>

static int total;

// shows: if a (!=|>=) b \{ total

// fires
static void empty_then(double a, double b) { if (a == b) {} else total++; }

// stays: with a NaN, `!(a < b)` is not `a >= b`
static void empty_then_ordered(double a, double b) { if (a < b) {} else total++; }

// shows: case 1: total\+\+ (fallthrough )?\}

// fires
static void empty_default(int n) {
    switch (n) {
    case 1: total++; break;
    default: break;
    }
}

// stays: the default does something
static void busy_default(int n) {
    switch (n) {
    case 1: total++; break;
    default: total += 2;
    }
}

// stays: a case falls into the default
static void falls_into_default(int n) {
    switch (n) {
    case 1: total++;
    default: break;
    }
}

// shows: total\+\+ x :=

// fires
static void last_block(int n) {
    total++;
    { int x = n * 2; total += x * x; }
}

// stays: the block ends the scope of its local
static void inner_block(int n) {
    total++;
    { int x = n * 2; total += x * x; }
    total *= 2;
}

// shows: var x float64 [a-z]

// fires
static double zero(double n) {
    double x = 0;
    x *= n;
    return x;
}

// stays: negative zero is not Go's zero value
static double negative_zero(double n) {
    double x = -0.0;
    x *= n;
    return x;
}

int main(void) {
    empty_then(NAN, 1), empty_then_ordered(NAN, 1), empty_default(1), busy_default(2);
    falls_into_default(1), last_block(1), inner_block(1);
    printf("%d %g %g\n", total, zero(1), negative_zero(1));
    return 0;
}
