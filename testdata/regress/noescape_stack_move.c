/* A raw pointer to a local follows the stack when it moves. */
#include <stdio.h>
static int deep(int n) { volatile char pad[512]; pad[n] = 1; return n ? deep(n - pad[n]) : 7; }
static void set(int *out, int v) { for (int i = 0; i < 1; i++) ((char *)out)[i] = v; }
static int (*volatile call)(int) = deep;
int main(void) { int x = 0; set(&x, call(300)); printf("%d\n", x); return 0; }
