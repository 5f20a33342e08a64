/* Releasing an object works however the pointer to it is reached, and changes nothing else. */
#include <stdio.h>
#include <stdlib.h>

/* A list node can be freed through its predecessor's link to it. */
struct list_node {
    struct list_node *prev, *next;
    int value;
};
static void free_through_predecessor(void) {
    struct list_node *first = calloc(1, sizeof *first);
    struct list_node *middle = calloc(1, sizeof *middle);
    struct list_node *last = calloc(1, sizeof *last);
    first->next = middle;
    middle->prev = first;
    middle->next = last;
    last->prev = middle;

    first->next = last;
    last->prev = first;
    free(middle);

    struct list_node *before = last->prev;
    free(last->prev->next);
    before->next = NULL;
    printf("%d\n", !first->next);
}

/* The only node of a ring can be freed through its link to itself. */
struct ring {
    struct ring *next, *prev;
    int value;
};
static void drop_if_alone(struct ring *node) {
    if (node->next == node)
        free(node->next);
}
static void free_through_itself(void) {
    struct ring *node = malloc(sizeof *node);
    node->next = node->prev = node;
    node->value = 1;
    drop_if_alone(node);
    puts("dropped");
}

/* A child can be freed through its parent's link to it. */
struct tree {
    struct tree *parent, *left, *right;
    char payload[2000];
};
static void unlink_left(struct tree *node) {
    struct tree *parent = node->parent;
    free(node->parent->left);
    parent->left = NULL;
}
static void free_through_parent(void) {
    struct tree *root = calloc(1, sizeof *root), *child = calloc(1, sizeof *child);
    root->left = child;
    child->parent = root;
    unlink_left(child);
    printf("%d\n", root->left == NULL);
}

/* An array can be freed through the owner that one of its elements points to. */
struct cell {
    struct arena *arena;
    int value;
};
struct arena {
    struct cell *cells;
    int count;
};
static void destroy_cells(struct cell *cell) {
    free(cell->arena->cells);
}
static void free_through_owner(void) {
    struct arena arena;
    arena.count = 3;
    arena.cells = malloc(3 * sizeof *arena.cells);
    for (int i = 0; i < 3; i++)
        arena.cells[i].arena = &arena;
    destroy_cells(&arena.cells[1]);
    printf("%d\n", arena.count);
}

/* glibc overwrites only the first 16 bytes of a small freed block, so a later link can still be followed. */
struct job {
    long id, cost;
    struct job *next;
};
static void free_job(struct job *job) {
    free(job);
}
static void step_after_free(void) {
    struct job *head = NULL;
    for (int i = 0; i < 5; i++) {
        struct job *job = malloc(sizeof *job);
        job->next = head;
        head = job;
    }
    int count = 0;
    for (; head; head = head->next) {
        free_job(head);
        count++;
    }
    printf("%d\n", count);
}

/* A wrapper that returns before it calls free leaves the object intact. */
struct link {
    struct link *next;
    int value;
};
static void disabled_free(void *p) {
    return;
    free(p);
}
static void release_link(struct link *link) {
    disabled_free(link);
}
static void free_never_reached(void) {
    struct link *first = malloc(sizeof *first), *second = malloc(sizeof *second);
    first->next = second;
    second->next = NULL;
    second->value = 7;
    release_link(first);
    printf("%d\n", first->next->value);
}

/* A stream can be rewound and closed through a pointer to the variable that holds it. */
static void close_stream(FILE **stream) {
    if (*stream) {
        fseek(*stream, 0, SEEK_SET);
        (void)fclose(*stream);
        *stream = NULL;
    }
}
static void close_through_pointer(void) {
    FILE *stream = tmpfile();
    close_stream(&stream);
    puts(stream ? "open" : "closed");
}

int main(void) {
    free_through_predecessor();
    free_through_itself();
    free_through_parent();
    free_through_owner();
    step_after_free();
    free_never_reached();
    close_through_pointer();
    return 0;
}
