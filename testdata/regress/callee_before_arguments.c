#include <stdio.h>
static int n(int k) { printf("%d", k); return k; }
static int two(int x, int y) { return x + y; }
static int (*pick(int k))(int, int) { printf("%d", k); return two; }
int main(void) { pick(1)(n(2), n(3)); puts(""); }
