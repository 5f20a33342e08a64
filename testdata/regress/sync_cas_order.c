#include <stdio.h>
static int x;
static int n(int k) { printf("%d", k); return k; }
int main(void) { __sync_val_compare_and_swap(&x, n(1), n(2)); puts(""); }
