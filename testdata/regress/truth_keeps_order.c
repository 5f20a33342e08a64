#include <stdio.h>
static unsigned flag;
static int g, v[8];
static unsigned set(void) { flag = 1; return 5; }
static int ok(void) { g += 2; if (g > 100) return 0; return 1; }
int main(void) {
    if (flag) puts("x");
    if (!flag && g) puts("y");
    if (flag) g++;
    printf("%u\n", flag + set());
    if (!ok()) return 1;
    if (!ok()) return 1;
    if (!ok()) return 1;
    g = 1;
    v[g] = ok();
    printf("%d %d\n", v[1], v[3]);
}
