#include <stdio.h>
static long double now(void) { static int t; return ++t; }
static __int128 wide(void) { static int t; return ++t; }
static char buf[8], *p = buf;
static char *next(void) { return ++p; }
int main(void) {
    printf("%d\n", now() > now());
    printf("%d\n", wide() >= wide());
    printf("%d\n", next() > next());
    printf("%d\n", next() <= next());
}
