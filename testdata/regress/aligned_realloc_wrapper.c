/* Blocks from a wrapper and from realloc are aligned as malloc's are, where their address is printed. */
#include <stdio.h>
#include <stdlib.h>
struct t { char *a; long b[70]; };
void *xm(size_t n) { void *p = malloc(n); if (!p) { puts("oom"); exit(1); } return p; }
int main(int c, char **v) {
    int wrapped = 0, resized = 0;
    char b[40];
    for (size_t i = c; i < 30; i++) {
        struct t *p = xm(sizeof *p * i * c), *q = realloc(0, sizeof *q * i);
        p[i - 1].a = q[i - 1].a = "y";
        wrapped += b[sprintf(b, "%p", (void *)p) - 1] != '0';
        resized += b[sprintf(b, "%p", (void *)q) - 1] != '0';
        free(p), free(q);
    }
    printf("%d %d\n", wrapped, resized);
}
