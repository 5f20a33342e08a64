#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct named { char *name; };
struct sized { long size; int *items; };

struct stack { void *items[4]; int count; };
struct mixed { void *items[4]; int count; };
struct vector { void *data; size_t size, count; };
struct lying { void *data; size_t size; };

// shows: ^\[T(, U)? any\]

// fires
static void push(struct stack *s, void *item) { s->items[s->count++] = item; }

// fires
static void *pop(struct stack *s) { return s->items[--s->count]; }

// stays: one instance holds two types
static void push_mixed(struct mixed *s, void *item) { s->items[s->count++] = item; }

// fires
static void *copy_of(const void *items, size_t size) { return memcpy(malloc(size), items, size); }

// A call that ends inside an element gets raw memory.
static void *start_of(const void *items, size_t size) { return memcpy(calloc(1, 32), items, size); }

// stays: it looks behind the pointer
static int first_byte(void *p) { return *(unsigned char *)p; }

// fires
static void *extend(struct vector *v) {
    v->data = realloc(v->data, (v->count + 1) * v->size);
    return (char *)v->data + v->count++ * v->size;
}

// stays: the size is not the element's
static void *at(struct lying *v, size_t i) { return (char *)v->data + i * v->size; }

int main(void) {
    int items[2] = {1, 2};
    struct named named = {"one"};
    struct sized sized = {2, items};
    struct stack names = {0}, sizes = {0};
    push(&names, &named), push(&sizes, &sized);
    printf("%s %d\n", ((struct named *)pop(&names))->name, ((struct sized *)pop(&sizes))->items[1]);

    struct named *named_copy = copy_of(&named, sizeof named);
    struct sized *sized_copy = copy_of(&sized, sizeof sized);
    printf("%s %d\n", named_copy->name, sized_copy->items[1]);

    struct vector of_named = {NULL, sizeof(struct named)}, of_sized = {NULL, sizeof(struct sized)};
    for (int i = 0; i < 40; i++) {
        *(struct named *)extend(&of_named) = named;
        *(struct sized *)extend(&of_sized) = sized;
    }
    printf("%s %d\n", ((struct named *)of_named.data)[39].name, ((struct sized *)of_sized.data)[39].items[1]);

    long longs[4] = {1, 2, 3, 4};
    short shorts[2] = {258, 3};
    struct mixed mixed = {0};
    push_mixed(&mixed, longs), push_mixed(&mixed, shorts);
    printf("%ld %d\n", ((long *)mixed.items[0])[1], ((short *)mixed.items[1])[1]);

    struct { long count; char *text; } part = {7, "x"}, *part_copy = start_of(&part, 8);
    float floats[2] = {1, 2}, *floats_copy = start_of(floats, sizeof floats);
    printf("%ld %d %g\n", part_copy->count, part_copy->text == NULL, floats_copy[1]);

    unsigned word = 0x102;
    double doubles[4] = {1, 2, 3, 4};
    unsigned short halves[4] = {5, 6, 7, 8};
    struct lying every_other = {doubles, 2 * sizeof(double)}, each = {halves, sizeof(short)};
    printf("%d %g %d\n", first_byte(&word), *(double *)at(&every_other, 1), *(unsigned short *)at(&each, 3));
    return 0;
}
