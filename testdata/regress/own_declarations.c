/* A struct's layout is seen by a unit that declares it anew, and through a pointer to its header. */
#include <stdint.h>
#include <stdio.h>

typedef struct { int on, off; } switches;
int second_switch(switches *s);

struct header { int kind; };
struct lamp { struct header header; int on, off; };
struct named_lamp { struct header header; int on, off; char *name; };
static int is_off(struct header *h) { return ((struct named_lamp *)h)->off; }

static struct row { char head[8]; char *name; char tail[8]; } rows[2] = {{"a", "x", "bcd"}, {"e", "f", "g"}};
struct cell { char head[8]; char *name; char tail[8]; };
static int at(char *text, int index) { return text[index]; }

int main(void) {
    switches s = {1, 1};
    if (s.on && s.off) printf("%d\n", second_switch(&s));
    static struct lamp lamp = {{0}, 1, 1};
    static struct named_lamp named;
    if (lamp.on && lamp.off) printf("%d %d\n", is_off(&lamp.header), is_off(&named.header));
    struct cell cell = {"a", "x", "bcd"};
    volatile int stride = rows[1].head - rows[0].head, distance = (uintptr_t)cell.tail - (uintptr_t)cell.head;
    printf("%c %c\n", at(rows[0].head, stride), at(cell.head, distance + 1));
}
