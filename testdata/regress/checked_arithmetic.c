/* The quick helpers serve only operands that the result's type holds. */
#include <limits.h>
#include <stdio.h>

#define SHOW(op, a, b, r) do { int wrapped = __builtin_##op##_overflow(a, b, &r); printf("%d %lld\n", wrapped, (long long)r); } while (0)

int main(void)
{
    long big = LONG_MAX, l;
    int minus = -1, i;
    unsigned u = UINT_MAX;
    unsigned long z;
    short s = 300;
    SHOW(add, big, 1, l);
    SHOW(sub, minus, big, l);
    SHOW(mul, l, minus, l);
    SHOW(mul, u, u, z);
    SHOW(add, z, -1, z);
    SHOW(add, minus, 2, z);
    SHOW(sub, u, 1, i);
    SHOW(mul, s, s, s);
    SHOW(add, 1, 2, i);
    SHOW(add, minus < 0, u, u);
    return 0;
}
