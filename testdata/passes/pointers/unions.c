#include <stdio.h>
#include <stdlib.h>

#define VALUE(name) struct name { int tag; union { long number; int *items; } as; }
VALUE(tagged);
VALUE(untested);
VALUE(retagged);
VALUE(addressed);

// shows: v\.As\.Items\[1\]

// fires
static long by_tag(struct tagged *v) { return v->tag ? v->as.items[1] : v->as.number; }

// stays: one member is read under the other's tag
static long under_any_tag(struct untested *v) { return v->tag ? v->as.items[1] + (v->as.number != 0) : 0; }

// stays: the tag changes after the member is written
static long after_change(struct retagged *v) { return v->tag ? v->as.items[1] : v->as.number != 0; }

// stays: a member is written through its address
static long through_address(struct addressed *v) { return v->tag ? v->as.items[1] : v->as.number != 0; }

static void set(void *place, int *items) { *(int **)place = items; }

int main(void) {
    int *items = calloc(2, sizeof(int));
    items[1] = 8;
    struct tagged number = {0, {.number = 3}}, list = {1, {.items = items}};
    printf("%ld %ld\n", by_tag(&number), by_tag(&list));

    static int others[2] = {0, 9};
    struct untested untested = {1, {.items = others}};
    struct retagged retagged = {1, {.items = others}};
    struct addressed addressed = {0, {.number = 0}};
    printf("%ld %ld", under_any_tag(&untested), after_change(&retagged));
    retagged.tag = 0;
    set(&addressed.as, others);
    printf(" %ld %ld\n", after_change(&retagged), through_address(&addressed));
    return 0;
}
