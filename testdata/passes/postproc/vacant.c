#include <stdio.h>
#include <stdlib.h>

static int calls;
static int next(void) { return ++calls; }

// shows: ^\([^)]*\) (int32 )?\{ ?(return 0 )?\}$

// fires
static void empty_branch(int *p) {
    if (p) free(p);
}

// fires
static void empty_loop(int **rows, int n) {
    for (int i = 0; i < n; i++) free(rows[i]);
}

// stays: the condition has an effect
static void with_effect(int *p) {
    if (next()) free(p);
}

// stays: the counter is read afterwards
static int counted(int **rows, int n) {
    int i;
    for (i = 0; i < n; i++) free(rows[i]);
    return i;
}

int main(void) {
    int *rows[2] = {calloc(1, sizeof(int)), calloc(1, sizeof(int))};
    empty_branch(calloc(1, sizeof(int)));
    empty_loop(rows, 1);
    with_effect(calloc(1, sizeof(int)));
    printf("%d %d\n", counted(rows + 1, 1), calls);
    return 0;
}
