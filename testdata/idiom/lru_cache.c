/* A least-recently-used cache: a doubly linked list with a sentinel, and an eviction callback. */
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct Node { int key, value; struct Node *prev, *next; } Node;
typedef void (*Evicted)(int key, void *context);

typedef struct {
    Node head;
    int size, limit;
    Evicted evicted;
    void *context;
} Cache;

static void unlink_node(Node *n)
{
    n->prev->next = n->next;
    n->next->prev = n->prev;
}

static void push_front(Cache *c, Node *n)
{
    n->next = c->head.next;
    n->prev = &c->head;
    c->head.next = n->next->prev = n;
}

static Cache *cache_new(int limit, Evicted evicted, void *context)
{
    assert(limit > 0);
    Cache *c = calloc(1, sizeof *c);
    c->head.prev = c->head.next = &c->head;
    c->limit = limit;
    c->evicted = evicted;
    c->context = context;
    return c;
}

static int cache_get(Cache *c, int key, int *value)
{
    for (Node *n = c->head.next; n != &c->head; n = n->next) {
        if (n->key != key)
            continue;
        unlink_node(n);
        push_front(c, n);
        *value = n->value;
        return 1;
    }
    return 0;
}

static void cache_put(Cache *c, int key, int value)
{
    if (c->size++ == c->limit) {
        Node *oldest = c->head.prev;
        unlink_node(oldest);
        if (c->evicted)
            c->evicted(oldest->key, c->context);
        free(oldest);
        c->size--;
    }
    Node *n = malloc(sizeof *n);
    n->key = key;
    n->value = value;
    push_front(c, n);
}

static void count_eviction(int key, void *context) { *(int *)context += key; }

int main(void)
{
    int evicted = 0, hits = 0, value;
    Cache *c = cache_new(3, count_eviction, &evicted);
    for (int i = 0; i < 20; i++) {
        int key = i * i % 7;
        if (cache_get(c, key, &value))
            hits++;
        else
            cache_put(c, key, key * 10);
    }
    printf("%d hits, evicted keys sum to %d\n", hits, evicted);
    return 0;
}
