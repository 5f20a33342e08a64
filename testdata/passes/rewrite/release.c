#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct node { struct node *next; int value; };
struct link { struct link *next; };
struct list { int *items; };
struct span { int *items, *end; };
struct box { int *item; };

// shows: \) \{ \}$

// fires
static void dropped(int *p) { free(p); }

// stays: the memory is raw
static void raw(long *p) { free(p); }

static int calls;
static int *counted(int *p) { return calls++, p; }

// stays: the argument has an effect
static void with_effect(int *p) { free(counted(p)); }

// shows: \.Next = nil

// fires
static void links_cut(struct node *n) {
    while (n) {
        struct node *next = n->next;
        free(n);
        n = next;
    }
}

// stays: the link is read after the call
static int read_later(struct link *n, int reads) {
    free(n);
    return reads ? n->next != NULL : 0;
}

// shows: s\.Items? = nil

// fires
static void holder_emptied(struct list *s) { free(s->items); }

// stays: the pointer is compared with another
static void holder_compared(struct span *s) { free(s->items); }

// stays: the block is small
static void holder_of_one(struct box *s) { free(s->item); }

// stays: the next statement sets it
static void holder_replaced(struct list *s) {
    free(s->items);
    s->items = calloc(4, sizeof(int));
}

// stays: the struct is a local
static int holder_is_local(void) {
    struct list s = {calloc(4, sizeof(int))};
    int last = s.items[3];
    free(s.items);
    return last;
}

struct option { int *items; };

// stays: the program tests it for null, which it is not after `free`
static void holder_tested(struct option *s) { free(s->items); }

// shows: libc\.Release\(

static double *kept;

// fires
static void pages_released(double *p) { free(p); }

// stays: the block is small
static void few_bytes(float *p) {
    p[1] = 0;
    free(p);
}

// stays: the collector reads its elements
static void of_pointers(int **p) {
    p[1] = NULL;
    free(p);
}

int main(void) {
    dropped(malloc(sizeof(int)));
    uintptr_t address = (uintptr_t)malloc(sizeof(long));
    raw((long *)address), with_effect(malloc(sizeof(int)));

    struct node *first = calloc(1, sizeof *first);
    first->next = calloc(1, sizeof *first);
    links_cut(first);
    printf("%d %d\n", calls, read_later(calloc(1, sizeof(struct link)), 0));

    struct list list = {calloc(4, sizeof(int))};
    struct span span = {calloc(4, sizeof(int))};
    struct box box = {malloc(sizeof(int))};
    span.end = span.items + 4;
    printf("%d %d\n", list.items[3], span.items[3]);
    holder_replaced(&list), holder_emptied(&list), holder_compared(&span), holder_of_one(&box);
    printf("%d\n", (int)(span.end - span.items));

    static float *small;
    kept = calloc(1 << 20, sizeof *kept), small = calloc(4, sizeof *small);
    printf("%g %g\n", kept[1], small[1] + small[2]);
    pages_released(kept), few_bytes(small);
    struct option option = {calloc(4, sizeof(int))};
    printf("%d %d\n", option.items[3], holder_is_local());
    holder_tested(&option);
    printf("%d\n", option.items != NULL);
    static int **pointers;
    pointers = calloc(1 << 20, sizeof *pointers);
    of_pointers(pointers);
    return 0;
}
