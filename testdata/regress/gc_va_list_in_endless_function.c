#include <stdio.h>
#include <stdlib.h>
#include <stdarg.h>
struct ctx { va_list *ap; };
volatile unsigned long sink, sink2;
static void other(int n, ...) { va_list ap; struct ctx c; va_start(ap, n); c.ap = &ap; sink2 = (unsigned long)&c; va_end(ap); }
static int next(void) { return va_arg(*((struct ctx *)sink)->ap, int); }
static void serve(int n, ...) {
    va_list ap; struct ctx c;
    va_start(ap, n);
    c.ap = &ap; sink = (unsigned long)&c;
    for (;;) {
        for (int i = 0; i < 20000; i++) other(3, -1, -1, -1);
        printf("%d\n", next());
        if (!--n) { va_end(ap); exit(0); }
    }
}
int main(void) { serve(3, 1000, 2000, 3000); }
