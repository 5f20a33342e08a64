// What gcc evaluates before a call in an assignment's target.
#include <stdio.h>

#define SQUARE(x) ((x) * (x))
#define SHIFTED(x) (g + (x))

struct pair { int a, b; };
static int g, plain[2];
static _Atomic int atomic[2];
static struct { int whole : 32; int part : 20; } fields[2];
static struct pair pair;

static int f(void) { g += 10, pair.a += 100; return 1; }
static int get(void) { return g; }
static int first(struct pair p) { return p.a; }

int main(void) {
    plain[f()] += SQUARE(g);
    printf("%d\n", plain[1]);
    plain[f()] = SHIFTED(1);
    printf("%d\n", plain[1]);
    plain[f()] = first(pair);
    printf("%d\n", plain[1]);
    fields[f()].whole = get();
    fields[f()].part = get();
    printf("%d %d\n", fields[1].whole, fields[1].part);
    fields[f()].whole = g;
    fields[f()].part = g;
    printf("%d %d\n", fields[1].whole, fields[1].part);
    atomic[f()] += g;
    printf("%d\n", atomic[1]);
    atomic[f()] = g;
    printf("%d\n", atomic[1]);
    atomic[f()] = get();
    printf("%d\n", atomic[1]);
    printf("%d %d\n", SQUARE(g), SHIFTED(2));
}
