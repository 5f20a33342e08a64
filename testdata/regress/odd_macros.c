/* Macros whose expansions only look like constants, strings or functions. */
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define A0 1 + 1
#define A1 A0 + A0 + A0 + A0 + A0 + A0 + A0 + A0 + A0 + A0
#define A2 A1 + A1 + A1 + A1 + A1 + A1 + A1 + A1 + A1 + A1
#define A3 A2 + A2 + A2 + A2 + A2 + A2 + A2 + A2 + A2 + A2
#define OPEN (((
#define PASTE(a, b) a##b
#define BAD_PASTE PASTE(+, /)
#define UNFINISHED PASTE(1,
#define CALL undeclared(1)
#define DIVIDES (1 / 0)
#define HERE __LINE__
#define TYPE unsigned long
#define PAIR "a", "b"
#define EMPTY ""
#define WITH_NUL "x\0y"
#define WRAPS (0u - 1)
#define NEGATIVE_CHAR ((char)200)
#define LARGE 1e308 * 10
#define PICKED (1 ? 2 : undeclared_elsewhere)
#define LIMIT inner

enum color { RED, GREEN, BLUE };
#define RED RED
enum { BELOW = RED - 1, PAST = BLUE + 1, TRUTH = BLUE > RED, CUT = (int)2.9, SIGN = (char)200 };
enum other { COPIED = GREEN, MASK = ~COPIED & 7, TOP = 1u << 31 };
static int sized[(RED - 2) + 5], by_size[sizeof(int) * PAST];

#define STEP(x) x + 1
#define TWICE(x) ((x) + (x))
#define SCALED(x) ((x) * factor + 1)
#define BUMPED(x) ((x) + counter++)
#define RATIO(a, b) ((b) != 0 ? (a) + 1 : 0)
#define LOW_BYTE(x) ((x) >> 1 & 0xff)

static int counter;

int main(void) {
    const char *pair[] = {PAIR};
    char cut[1] = WITH_NUL;
    printf("%d %s%s %d %c\n", A0 * 3, pair[0], pair[1], HERE, cut[0]);
    printf("%zu %zu %d\n", strlen(EMPTY) - 1, strlen(WITH_NUL "z"), (WITH_NUL)[2]);
    printf("%u %d %g\n", WRAPS, NEGATIVE_CHAR, LARGE);
    printf("%d %d %d %d %d %u %u\n", BELOW, PAST, TRUTH, CUT, SIGN, MASK, TOP);
    printf("%zu %zu\n", sizeof sized, sizeof by_size);
    printf("%d %u %lu %d\n", (int)UINT_MAX, (unsigned)INT_MIN, SIZE_MAX, (unsigned char)EOF);
    printf("%.17g %.17g %.9g %g\n", M_PI * M_E, (double)FLT_EPSILON, (float)M_PI, DBL_MAX * 2);
    printf("%.17g %.17g %g\n", M_PI / 3, M_PI - 3, FLT_MAX);
    {
        enum { inner = 2 };
        int first[LIMIT];
        {
            enum { inner = 5 };
            int second[LIMIT];
            printf("%zu %zu\n", sizeof first, sizeof second);
        }
    }
    int factor = 3, zero = 0, std = 4, math = 5;
    volatile int shared = 2;
    signed char small = -3;
    unsigned char byte = 253;
    printf("%d %d %d\n", 2 * STEP(factor), STEP(factor << 1), SCALED(std));
    printf("%d %d %d\n", TWICE(shared), TWICE(small), TWICE(byte));
    printf("%d %d\n", BUMPED(factor), RATIO(math / zero, zero));
    printf("%d %d %d\n", LOW_BYTE(small), LOW_BYTE(byte), std + EOF + (math < INT_MAX));
    int own[2] = {sizeof own / sizeof *own}, unread[3], index = 3;
    switch (index) {
    case sizeof unread / sizeof *unread:
        printf("%d %zu\n", own[0], sizeof own / sizeof *own - 3);
        printf("%g\n", sizeof own / sizeof *own * 0.25);
    }
    return 0;
}
