#include <stdio.h>
static void *id(void *p) { return p; }
static char buf[8], *gp = buf;
static char *next(void) { gp += 2; return buf; }
int main(void) {
    char **pp = &gp;
    *pp = id(gp++); /* defined: a sequence point comes before the call */
    printf("%d\n", (int)(gp - buf));
    gp = buf;
    printf("%d\n", (char *)id(gp) == next());
}
