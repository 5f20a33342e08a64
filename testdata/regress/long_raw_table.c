/* A table with more calls in its Go than one function should hold, and a cycle through it. */
#include <stdio.h>
#include <string.h>

struct row { const char *name; int id; struct row *first; };
#define R4(k) {"a" #k, k}, {"bb", k + 1}, {0, k + 2}, {"dddd", k + 3},
#define R16(k) R4(k) R4(k + 4) R4(k + 8) R4(k + 12)
#define R128(k) R16(k) R16(k) R16(k) R16(k) R16(k) R16(k) R16(k) R16(k)
#define R768(k) R128(k) R128(k) R128(k) R128(k) R128(k) R128(k)
struct row rows[2][2000] = {{R768(1) [1000] = R768(2)}, {{"self", 7, rows[0]}}};
long kept;

int main(void) {
    unsigned sum = 0;
    for (int i = 0; i < 2000; i++) {
        const char *name = rows[0][i].name;
        kept = (long)&name;
        sum = sum * 31 + rows[0][i].id + (name ? strlen(name) : 99);
    }
    printf("%u %s %s\n", sum, rows[1][0].name, rows[1][0].first->name);
    return 0;
}
