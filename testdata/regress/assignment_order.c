#include <stdio.h>
struct S { int a, b; };
static int g, v[8]; static struct S s[8];
static int f(void) { g += 2; return 1; }
static int id(int x) { return x; }
int main(void) {
    g = 1; v[g] = id(f()); printf("%d %d\n", v[1], v[3]);
    g = 1; v[f()] = g; printf("%d\n", v[1]);
    g = 1; s[g] = (struct S){f(), 0}; printf("%d %d\n", s[1].a, s[3].a);
    g = 4; v[g] = (0, f()); printf("%d %d\n", v[4], v[6]);
}
