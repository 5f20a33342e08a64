/* The members of two numbers may have one address. */
#include <stdio.h>
struct e { int k, v; };
int eq(struct e *a, struct e *b) { return &a->v == &b->k; }
int main(void) { printf("%d %d\n", eq(0, (struct e *)4), eq((struct e *)4092, (struct e *)4096)); }
