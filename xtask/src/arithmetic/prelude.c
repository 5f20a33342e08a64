#include <stdio.h>

#define TOP 0x80
#define LOW 0xffffu
#define MINUS (-3)
#define TWICE(x) ((x) + (x))

typedef unsigned char byte;
typedef unsigned word;
enum level { NONE, SOME = 5, MOST = 200 };
enum offset { BACK = -7, AHEAD = 40000 };

static _Bool b;
static char c;
static signed char sc;
static byte uc;
static short s;
static unsigned short us;
static int i, j, steps;
static word u, v;
static long l;
static unsigned long ul;
static long long ll;
static unsigned long long ull;
static enum level level;
static enum offset offset;
static struct { unsigned low : 5; int mid : 11; unsigned wide : 31; } bits;
static int table[8] = {3, -1, 4, -100000, 5, 0, 2147483647, 6};

static unsigned long long state = 1;

// Often a number at the edge of a type.
static unsigned long long next(void) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    unsigned long long near = (state >> 40) % 5 - 2;
    switch (state >> 61) {
    case 0: return near;
    case 1: return (1ull << ((8 << (state >> 50) % 4) - 1)) + near;
    case 2: return (state >> 30) % 300;
    default: return state ^ state >> 29;
    }
}

static void start(int test) {
    printf("%d:", test);
    b = next() & 1, c = next(), sc = next(), uc = next(), s = next(), us = next(), i = next(), j = next();
    u = next(), v = next(), l = next(), ul = next(), ll = next(), ull = next(), level = next(), offset = next();
    bits.low = next(), bits.mid = next(), bits.wide = next();
    steps = 0;
}

static void out(long long value) { printf(" %lld", value); }
static void real(double value) { printf(" %a", value); }
static void finish(void) { printf(" after %d\n", steps); }
