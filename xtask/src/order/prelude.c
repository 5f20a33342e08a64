#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct S { int a, b, bits : 9; };

static int g, h, total, copy, flag, v[4], m[4][4], *ip, *ps[4];
static struct S s[4], *sp;
static const char *name, *names[] = {"abcd", "bcdef", "cdefgh", "defghij"};

// Shows its turn, and changes everything that another operand may read.
static void tick(int k) {
    printf("%d ", k);
    g = (g + 1) & 3, h = (h + 3) & 3, flag = !flag, v[g] += 1;
    sp = &s[h], sp->a += 2, ip = &v[h], name = names[h];
}

static int number(int k) { return tick(k), k; }
static unsigned count(int k) { return tick(k), k; }
static int truth(int k) { return tick(k), k > 1; }
static int two(int x, int y) { return tick(100 + x), (x * 3 + y) % 97; }
static struct S *at(int x) { return tick(200 + x), &s[x & 3]; }
static int *row(int x) { return tick(300 + x), m[x & 3]; }
static int (*pick(int x))(int, int) { return tick(400 + x), two; }
static struct S make(int a, int b) { return tick(500 + a), (struct S){a, b}; }
static const char *text(int x) { return tick(600 + x), names[x & 3]; }
static long double real(int x) { return tick(700 + x), x; }
static int (*callback)(int, int) = two;

// These change nothing. `id` also keeps gcc from rearranging the operators around it.
static int id(int x) { return x; }
static int wrap(int x) { return x & 3; }
static int zero(int x) { return x == 12345; }
static int divisor(int x) { return (x & 3) + 1; }
static int whole(long double x) { return x; }
static int three(int x, int y, int z) { return (x * 5 + y * 3 + z) % 97; }
static int sum(struct S x, int y) { return x.a * 2 + x.b - y; }

static int listed(int unused, ...) {
    va_list list;
    va_start(list, unused);
    int a = va_arg(list, int), b = va_arg(list, int);
    va_end(list);
    return a * 2 - b;
}

static void out(int x) { printf("=%d ", x); }

static void start(int test) {
    printf("%d: ", test);
    g = 1, h = 2, total = flag = 0, sp = s, ip = v, name = names[0];
    for (int i = 0; i < 4; i++) {
        v[i] = i * 7, s[i] = (struct S){i * 5, i}, ps[i] = NULL;
        for (int j = 0; j < 4; j++) m[i][j] = i * 4 + j;
    }
}

static void finish(int local) {
    printf("| %s %d %d", flag ? "yes" : "no", total, local);
    for (int i = 0; i < 4; i++) {
        printf(" %d %d %d %d %d", v[i], s[i].a, s[i].b, s[i].bits, ps[i] ? *ps[i] : -1);
        printf(" %d", m[i][0] + 3 * m[i][1] + 5 * m[i][2] + 7 * m[i][3]);
    }
    puts("");
}
