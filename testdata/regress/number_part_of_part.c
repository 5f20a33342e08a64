/* An offset is taken in two steps, from null and from a number. */
#include <stdio.h>
struct in { int a, b; };
struct e { int k; struct in in; };
struct in *f(struct e *p) { return &p->in; }
long g(struct in *p) { return (long)&p->b; }
int main(void) { printf("%ld\n%ld\n", g(f(0)), g(f((struct e *)16))); }
