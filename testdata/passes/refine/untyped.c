#include <stdio.h>
#include <stdlib.h>

struct point { int x, y; };
struct label { char *text; };
static int calls;

// shows: ^\[T any\]

// fires
static char *counted(size_t size) { calls++; return calloc(1, size); }

// stays: it writes a byte
static char *marked(size_t size) { char *block = calloc(1, size); block[0] = 1; return block; }

// stays: its address is taken
static char *hooked(size_t size) { calls++; return calloc(1, size); }

int main(void) {
    char *(*hook)(size_t) = hooked;
    struct point *point = (struct point *)counted(sizeof *point);
    struct label *label = (struct label *)counted(sizeof *label);
    long *first = (long *)marked(sizeof *first), *second = (long *)hooked(sizeof *second);
    printf("%d %d %ld %ld %d\n", point->y, !label->text, *first, *second, *(short *)marked(2) + *hook(1));
}
