/* Static initialisers that gcc folds, and that Go needs statements or other numbers for. */
#include <stdio.h>

int x = 4, y = 5;
const char *name = "reap" ?: "sow";
struct { int first, *chosen, both; } pair = {1, &x ? &x : &y, &x && &y};
enum { GONE = 1 << 40, NEXT };

int main(void) {
    printf("%s %d %d %d\n", name, pair.first, *pair.chosen, pair.both);
    printf("%d %d %d\n", GONE, NEXT, 1 << 33);
    return 0;
}
