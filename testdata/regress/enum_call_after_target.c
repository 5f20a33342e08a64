#include <stdio.h>
enum E { X, Y };
static int g = 1; static unsigned v[8];
static enum E f(void) { g += 2; return Y; }
int main(void) { v[g] = f(); printf("%u %u\n", v[1], v[3]); }
