/* The tags of a parent are known from the stores to that link, and those of a callback's argument from its calls. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define DIE() do { fputs("no memory\n", stderr); exit(1); } while (0)
enum kind { TEXT, LIST };
struct node { enum kind kind; struct node *parent, *next; union { char *text; struct node *first; }; };
static struct node *make(enum kind kind) {
    struct node *node = calloc(1, sizeof *node);
    if (!node) DIE();
    node->kind = kind;
    return node;
}
static void prepend(struct node *list, struct node *child) {
    child->parent = list, child->next = list->first;
    list->first = child;
}
static void (*add)(struct node *, struct node *) = prepend;
static void keep_only(struct node *child) { child->parent->first = child, child->next = NULL; }
static void show(struct node *node) {
    if (node->kind == TEXT) puts(node->text + 1);
    else for (struct node *child = node->first; child; child = child->next) show(child);
}
int main(void) {
    struct node *list = make(LIST), *last = NULL;
    for (int i = 0; i < 2; i++) {
        last = make(TEXT);
        last->text = strdup(i ? "one" : "zero");
        add(list, last);
    }
    show(list);
    keep_only(last);
    show(list);
}
