/* The bits of a number's member show through a union, a copy and a variadic argument. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
struct e { int k, v; };
long by_union(struct e *p) { union { int *p; long l; } u; u.p = &p->v; return u.l; }
long by_copy(struct e *p) { int *q = &p->v; long r; memcpy(&r, &q, 8); return r; }
long first(int n, ...) { va_list a; va_start(a, n); long r = va_arg(a, long); va_end(a); return r; }
long by_varargs(struct e *p) { return first(1, &p->v); }
int main(void) {
    struct e *p = (struct e *)16;
    printf("%ld %ld %ld\n", by_union(p), by_copy(p), by_varargs(p));
}
