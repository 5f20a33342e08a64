#include <stdio.h>
#include <string.h>
#include <stdarg.h>
#include <setjmp.h>
#include <alloca.h>
static jmp_buf jb;
struct ctx { va_list *ap; };
volatile unsigned long sink;
static int next(void) { return va_arg(*((struct ctx *)sink)->ap, int); }
static int work(int n) { char *p = alloca(n); memset(p, 0, n); return p[n - 1]; }
static int f(int n, ...) {
    va_list ap; struct ctx c;
    va_start(ap, n);
    c.ap = &ap; sink = (unsigned long)&c;
    if (!setjmp(jb)) longjmp(jb, 1);
    work(n);
    int r = next();
    va_end(ap);
    return r;
}
int main(void) { work(16); printf("%d\n", f(100, 11)); }
