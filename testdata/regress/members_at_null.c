/* A member's address is null if its struct starts there, or lies just before it. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

struct person { char name[8]; int age; };
struct link { struct link *next; };
struct item { int value; struct link link; };

#define ITEM_OF(pointer) ((struct item *)((char *)(pointer) - offsetof(struct item, link)))

static struct person *find(int count) { return count > 1 ? calloc(count, sizeof(struct person)) : NULL; }

/* Where gcc can see that the end is null, it drops the test. */
__attribute__((noipa)) static void print_until(struct link *first, struct link *end) {
    for (struct item *item = ITEM_OF(first); &item->link != end; item = ITEM_OF(item->link.next))
        printf("%d\n", item->value);
}

int main(int argc, char **argv) {
    struct person *nobody = find(argc), *none = find(argc), *two = find(argc + 1);
    printf("[%s]\n", nobody->name);
    printf("[%s]\n", none[argc - 1].name);
    printf("[%s]\n", two[argc].name);

    struct item second = {2}, first = {1, {&second.link}};
    print_until(&first.link, NULL);
}
