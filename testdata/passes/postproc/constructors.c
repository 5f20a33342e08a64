#include <stdio.h>
#include <stdlib.h>

struct node { int key, rank; struct node *next; };
static int serial;
static int next_serial(void) { return ++serial; }

// shows: node\{Key: key, (Rank|Next)
// fires
static struct node *linked(int key, struct node *next) {
    struct node *node = malloc(sizeof *node);
    node->key = key;
    node->rank = 0;
    node->next = next;
    return node;
}

// fires
static struct node plain(int key) {
    struct node node;
    node.key = key;
    node.rank = next_serial();
    node.next = NULL;
    return node;
}

// stays: a value mentions the variable
static struct node *ring(int key) {
    struct node *node = calloc(1, sizeof *node);
    node->key = key;
    node->next = node;
    return node;
}

// shows: Key: serial, Rank
// fires
static struct node *only_loads(void) {
    struct node *node = calloc(1, sizeof *node);
    node->key = serial;
    node->rank = serial + 1;
    return node;
}

// stays: the call changes what the load reads
static struct node *load_then_call(void) {
    struct node *node = calloc(1, sizeof *node);
    node->key = serial;
    node->rank = next_serial();
    return node;
}

// Go refuses a variable that only its literal has used.
static void only_filled(int key) {
    int rank = key + 1;
    struct node *node = calloc(1, sizeof *node);
    node->key = next_serial();
    node->rank = rank;
}

int main(void) {
    struct node first = plain(4), *late = load_then_call();
    printf("%d %d\n", linked(1, &first)->next->rank, ring(2)->next->next->key);
    printf("%d %d %d\n", late->key, late->rank, only_loads()->rank);
    only_filled(1);
    printf("%d\n", serial);
}
