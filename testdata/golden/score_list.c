#include <stdio.h>
#include <stdlib.h>

#define INITIAL_CAPACITY 2

/* A growable list of scores. */
typedef struct {
    int *items;
    int count, capacity;
} score_list;

/* Appends value, growing the list when it is full. */
static void list_push(score_list *list, int value) {
    if (list->count == list->capacity) {
        list->capacity = list->capacity ? list->capacity * 2 : INITIAL_CAPACITY;
        list->items = realloc(list->items, list->capacity * sizeof(int));
    }
    list->items[list->count++] = value;
}

static int list_contains(const score_list *list, int value) {
    for (int i = 0; i < list->count; i++)
        if (list->items[i] == value) return 1;
    return 0;
}

static void report(const char *title, const score_list *list) {
    double *shares = calloc(list->count, sizeof(double));
    for (int i = 0; i < list->count; i++)
        shares[i] = list->items[i] / 100.0;
    if (!list_contains(list, 0))
        printf("%s: %.2f\n", title, shares[0]); // the first share leads
    free(shares);
}

int main(void) {
    score_list list = {0};
    for (int score = 35; score > 0; score -= 10)
        list_push(&list, score);
    report("leader", &list);
    free(list.items);
    return 0;
}
