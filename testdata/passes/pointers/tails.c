#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct flexible { struct flexible *next; char *names[]; };
struct carved { int count; int **rows; };
struct resized { int count; char *names[]; };
struct two_types { long count; };
struct copied { long count; char *names[1]; };

// shows: Allocate\[|NewWithTail

// fires
static struct flexible *new_flexible(int n) { return calloc(1, sizeof(struct flexible) + n * sizeof(char *)); }

// fires
static struct carved *new_carved(int n) {
    struct carved *c = calloc(1, sizeof *c + n * sizeof(int *));
    c->rows = (int **)(c + 1);
    return c;
}

// stays: the block is resized
static struct resized *grown(struct resized *r, int n) { return realloc(r, sizeof *r + n * sizeof(char *)); }

// stays: the tail has two types
static struct two_types *new_two_types(void) { return calloc(1, sizeof(struct two_types) + 16); }

// stays: a copy of the struct takes an element along
static struct copied *new_copied(int n) { return calloc(1, sizeof(struct copied) + n * sizeof(char *)); }

int main(void) {
    struct flexible *flexible = new_flexible(3);
    flexible->names[2] = strdup("third");
    struct carved *carved = new_carved(2);
    carved->rows[1] = calloc(1, sizeof(int));
    *carved->rows[1] = 4;
    printf("%s %d\n", flexible->names[2], *carved->rows[1]);

    struct resized *resized = grown(NULL, 1);
    resized->names[0] = "kept";
    resized = grown(resized, 100);
    struct two_types *two = new_two_types();
    *(float *)(two + 1) = 1;
    struct copied *original = new_copied(2);
    original->names[0] = "first";
    struct copied copy = *original;
    printf("%s %x %s\n", resized->names[0], *(int *)(two + 1), copy.names[0]);
    return 0;
}
