/* Forming the address of a number's nested member loads nothing. */
#include <stdio.h>
struct in { int a, b; };
struct e { int k; struct in in; };
int main(void) {
    struct e *p = (struct e *)0x1000;
    struct in *q = &p->in;
    printf("%ld\n", (long)&q->b);
}
