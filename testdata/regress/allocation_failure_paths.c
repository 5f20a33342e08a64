/* An allocation that yields null takes the path that the program wrote for it. */
#include <stdio.h>
#include <stdlib.h>

/* The null of a failed malloc can be freed, and so can the result of a realloc to size zero. */
struct node {
    struct node *left, *right;
    int value;
};
static struct node *new_nodes(size_t count) {
    return malloc(count * sizeof(struct node));
}
static void free_after_failure(void) {
    volatile size_t count = (size_t)1 << 50;
    struct node *many = new_nodes(count);
    free(many);
    struct node *one = NULL;
    one = realloc(one, sizeof *one);
    one->value = 1;
    one = realloc(one, 0);
    free(one);
    puts("freed");
}

/* A wrapper that exits only when a flag is set returns null otherwise. */
struct record {
    struct record *next;
    int value;
};
static void *allocate(size_t size, int required) {
    void *p = malloc(size);
    if (p == NULL && required) {
        puts("fatal");
        exit(1);
    }
    return p;
}
static void optional_allocation(void) {
    volatile size_t count = (size_t)1 << 50;
    struct record *records = allocate(count * sizeof *records, 0);
    printf("%d\n", !records);
    free(records);
}

/* A wrapper that falls back on one byte never returns null for size zero. */
static void *resize(void *old, size_t size) {
    void *p;
    if ((p = realloc(old, size)) == NULL && (size != 0 || (p = malloc(1)) == NULL))
        abort();
    return p;
}
static void retry_for_size_zero(void) {
    volatile size_t count = 0;
    int *values = resize(NULL, 4 * sizeof *values);
    values[3] = 1;
    values = resize(values, count * sizeof *values);
    printf("%d\n", values != NULL);
}

/* A failure message shows the arguments, each evaluated once. This case exits, so it runs last. */
static size_t next_count = (size_t)1 << 50;
static void *calloc_or_exit(size_t count, size_t size) {
    void *p = calloc(count, size);
    if (!p) {
        printf("cannot allocate %zu x %zu\n", count, size);
        exit(0);
    }
    return p;
}
static void message_on_failure(void) {
    int *values = calloc_or_exit(next_count++, sizeof *values);
    values[1] = 1;
    printf("%d\n", values[1]);
}

int main(void) {
    free_after_failure();
    optional_allocation();
    retry_for_size_zero();
    message_on_failure();
    return 0;
}
