/* Callbacks that return something else, or take less, than their type says. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct item { char *name; struct item *next; };
typedef void (*visitor)(void *, long);
static int show(struct item *item) { return printf("%s\n", item->name); }
static void number(struct item *item, int position) { printf("%d %c\n", position, item->name[1]); }
static void tick(void) { puts("tick"); }
static const struct { const char *name; visitor visit; } visitors[] = {
    {"show", (visitor)show}, {"number", (visitor)number}, {"tick", (visitor)tick}};
static void each(struct item *list, visitor visit) {
    for (long position = 1L << 32; list; list = list->next) visit(list, position++);
}
int main(void) {
    struct item *list = NULL;
    for (int i = 0; i < 2; i++) {
        struct item *item = malloc(sizeof *item);
        *item = (struct item){strdup(i ? "one" : "zero"), list};
        list = item;
    }
    for (int i = 0; i < 3; i++) {
        printf("%s %d\n", visitors[i].name, visitors[i].visit == (visitor)show);
        each(list, visitors[i].visit);
    }
}
