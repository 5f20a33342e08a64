/* memcpy of a constant size between pointers that are words. */
#include <stdio.h>
#include <string.h>
union u { char *p; long n; };
char a[64] = "hello", b[64];
void copy(char *to, union u *from) { memcpy(to, from->p + 1, 48); }
void copy2(union u to, union u from) { char *t = to.p, *f = from.p; memcpy(t, f, 48); }
void (*volatile keep)(union u, union u) = copy2;
int main(void) { union u x, y; x.p = a; y.p = b; copy(b, &x); puts(b); keep(y, x); puts(b); return 0; }
