/* Dijkstra's algorithm over adjacency lists, with a binary heap. */
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

struct edge { int to, weight; struct edge *next; };
struct graph { int count; struct edge **edges; };
struct item { int node, distance; };
struct heap { struct item *items; int size, capacity; };

static void connect(struct graph *g, int from, int to, int weight)
{
    struct edge *e = malloc(sizeof(struct edge));
    *e = (struct edge){to, weight, g->edges[from]};
    g->edges[from] = e;
}

static void swap(struct item *a, struct item *b)
{
    struct item held = *a;
    *a = *b;
    *b = held;
}

static void push(struct heap *h, struct item item)
{
    if (h->size == h->capacity) {
        h->capacity = h->capacity ? 2 * h->capacity : 4;
        h->items = realloc(h->items, h->capacity * sizeof *h->items);
    }
    int i = h->size++;
    h->items[i] = item;
    while (i > 0 && h->items[(i - 1) / 2].distance > h->items[i].distance) {
        swap(&h->items[i], &h->items[(i - 1) / 2]);
        i = (i - 1) / 2;
    }
}

static struct item pop(struct heap *h)
{
    struct item top = h->items[0];
    h->items[0] = h->items[--h->size];
    for (int i = 0, child; (child = 2 * i + 1) < h->size; i = child) {
        if (child + 1 < h->size && h->items[child + 1].distance < h->items[child].distance)
            child++;
        if (h->items[i].distance <= h->items[child].distance)
            break;
        swap(h->items + i, h->items + child);
    }
    return top;
}

static int *distances(const struct graph *g, int source)
{
    int *best = malloc(g->count * sizeof(int));
    for (int i = 0; i < g->count; i++)
        best[i] = INT_MAX;
    struct heap h = {0};
    push(&h, (struct item){source, 0});
    while (h.size) {
        struct item at = pop(&h);
        if (best[at.node] != INT_MAX)
            continue;
        best[at.node] = at.distance;
        for (struct edge *e = g->edges[at.node]; e; e = e->next)
            push(&h, (struct item){e->to, at.distance + e->weight});
    }
    free(h.items);
    return best;
}

int main(void)
{
    struct graph g = {7, calloc(7, sizeof(struct edge *))};
    for (int i = 0; i < 6; i++) {
        connect(&g, i, (i + 1) % 6, i * 5 % 7 + 1);
        connect(&g, i, (i * 2 + 3) % 6, 4);
    }
    int *best = distances(&g, 0);
    for (int i = 0; i < g.count; i++)
        printf("%d: %d%s\n", i, best[i], best[i] == INT_MAX ? " (unreachable)" : "");
    free(best);
    return 0;
}
