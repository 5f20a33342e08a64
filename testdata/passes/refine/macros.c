#include <stdio.h>

#define SQUARE(x) ((x) * (x))
#define BOTH(a, b) ((a) && (b) > 0)
#define BUMP(x) ((x) + ++calls)
#define PLUS_N(x) ((x) + n)
#define PLUS_LAST(x) ((x) + last)
#define LOW_BYTE(p) (*(unsigned char *)(p) + 1)
#define LEAST(a, b) ((a) < (b) ? (a) : (b))
#define TRUTH(x) (!!(x))
#define HALF(x) ((x) / 2)
#define LOOSE(x) x * x

static int calls;
static int next(void) { return ++calls; }

// shows: \b[A-Z][A-Z_]+\w*\(

// fires
static int square(int n) { return SQUARE(n + 1); }

// fires
static int guarded_variable(int a, int b) { return BOTH(a, b); }

// stays: an argument has an effect
static int argument_with_effect(void) { return SQUARE(next()); }

// stays: an argument is volatile
static int volatile_argument(volatile int n) { return SQUARE(n); }

// stays: an argument that may trap is not always evaluated
static int guarded_division(int a, int b) { return BOTH(b, a / b); }

// stays: the macro has an effect
static int body_with_effect(int n) { return BUMP(n); }

// stays: the macro names a local of its caller
static int captures(int m, int n) { return PLUS_N(m); }

// stays: the macro names a static local of its caller
static int captures_static(int m) {
    static int last = 7;
    return PLUS_LAST(m);
}

// stays: an argument is no whole operand
static int loose(int n) { return LOOSE(n + 1); }

// stays: the macro casts a pointer
static int casts(int *p) { return LOW_BYTE(p); }

// stays: the result is a constant
static int constant(void) { return SQUARE(3); }

// stays: it is Go's `min`
static int least(int a, int b) { return LEAST(a, b); }

// stays: it only gives the truth of its argument
static int truth(int n) { return TRUTH(n) + 2; }

// stays: it would need a function for each of four types
static double generic(int a, long b, float c, double d) { return HALF(a) + HALF(b) + HALF(c) + HALF(d); }

static int CUBE(int x) { return -x; }
#define CUBE(x) ((x) * (x) * (x))

// stays: a function has the macro's name
static int name_taken(int n) { return CUBE(n); }

int main(void) {
    int word = 0x102;
    printf("%d %d %d\n", square(2), guarded_variable(1, 2), argument_with_effect());
    printf("%d %d %d\n", volatile_argument(3), guarded_division(1, 0), body_with_effect(1));
    printf("%d %d %d %d\n", captures(1, 2), captures_static(1), loose(2), casts(&word));
    printf("%d %d %d %g\n", constant(), least(2, 1), truth(5), generic(1, 3, 5, 7));
    printf("%d %d\n", name_taken(2), (CUBE)(2));
    return 0;
}
