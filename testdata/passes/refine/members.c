#include <stdio.h>
#include <stdlib.h>

struct node { struct node *left; int value; };
struct counted { long count; int value; };
struct head { int kind; };
struct shape { int kind; char *name; };
struct weighed { float weight; };
struct linked { struct linked *left; };

static void *spare;

// shows: n\.(Left|Kind|Weight|Count)\b

// fires
static void give_back(struct node *n) { *(void **)n = spare, spare = n; }

// fires
static int kind_of(struct shape *n) { return ((struct head *)n)->kind; }

// stays: the member is no pointer
static void over_a_number(struct counted *n) { *(void **)n = NULL; }

// stays: the member has another type
static int bits_of(struct weighed *n) { return ((struct head *)n)->kind; }

// stays: the address is taken
static void **link_of(struct linked *n) { return &*(void **)n; }

int main(void) {
    struct node *first = calloc(1, sizeof *first), *second = calloc(1, sizeof *second);
    give_back(first), give_back(second);
    struct shape shape = {3, "square"};
    struct counted counted = {5, 6};
    struct weighed weighed = {1};
    struct linked linked = {&linked};
    over_a_number(&counted);
    printf("%d %d %ld %x %d\n", second->left == first, kind_of(&shape), counted.count, bits_of(&weighed),
           *link_of(&linked) == &linked);
    return 0;
}
