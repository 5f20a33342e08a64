/* x86-64 passes fixed and variadic arguments alike, so either kind of function can be called as the other. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

long declared_fixed(int count, long a, long b);
int declared_variadic(int a, ...);
long declared_old();

static long total(int count, ...) {
    va_list list;
    va_start(list, count);
    long sum = 0;
    while (count--) sum += va_arg(list, long);
    va_end(list);
    return sum;
}
static long product(int count, long a, long b) { return count * a * b; }
static long scaled(int count, long factor, ...) {
    va_list list;
    va_start(list, factor);
    long value = count * factor * va_arg(list, long);
    va_end(list);
    return value;
}
static long first_only(int count) { return -count; }
static double mixed(double x, int n, const char *text) { return x * n + strlen(text); }
static void fill(int count, ...) {
    va_list list;
    va_start(list, count);
    while (count--) *va_arg(list, int *) = count + 7;
    va_end(list);
}
struct pair { long a, b; };
static long add_pair(int n, struct pair p) { return n + p.a + p.b; }

typedef long fixed(int, long, long);
typedef long variadic(int, ...);
static fixed *as_fixed[] = {(fixed *)total, product, (fixed *)scaled};
static variadic *as_variadic[] = {total, (variadic *)product, (variadic *)scaled, (variadic *)first_only};
static struct { const char *name; void *code; } symbols[] = {{"printf", printf}, {"sscanf", sscanf}};

int main(void) {
    for (int i = 0; i < 3; i++) printf("%ld\n", as_fixed[i](2, 10, 20));
    for (int i = 0; i < 4; i++) printf("%ld\n", as_variadic[i](2, 10L, 20L));
    printf("%d %ld\n", (variadic *)as_fixed[0] == total, ((variadic *)as_fixed[0])(1, 5L));

    long (*volatile old)() = (long (*)())total;
    printf("%ld %ld\n", old(0), old(3, 1L, 2L, 3L));
    double (*volatile real)(int, ...) = (double (*)(int, ...))mixed;
    printf("%g\n", real(3, 1.5, "four"));
    variadic *volatile with_pair = (variadic *)add_pair;
    printf("%ld\n", with_pair(1, (struct pair){2, 3}));

    int x = 0, y = 0;
    union { void (*any)(int, ...); void (*two)(int, int *, int *); } either = {fill};
    either.two(2, &x, &y);
    printf("%d %d\n", x, y);
    ((int (*)(const char *, int, const char *))symbols[0].code)("%d %s\n", 4, "words");
    ((long (*)(long, long, long))symbols[0].code)((long)"%ld %s\n", 5, (long)"integers");
    ((int (*)(const char *, const char *, int *))symbols[1].code)("42", "%d", &x);
    printf("%d\n", x);

    printf("%ld %d %ld\n", declared_fixed(2, 3, 4), declared_variadic(1, 2, "abc"), declared_old(1, 9L));
    fixed *volatile declared = declared_fixed;
    int (*volatile other)(int, ...) = declared_variadic;
    printf("%ld %d\n", declared(2, 30, 40), other(10, 20, "abcd"));
}
