// A vector of vectors, to any depth.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    void *d;
    size_t size, n;
} Vector;

static void init(Vector *v, size_t s) {
    v->size = s;
    v->n = 0;
    v->d = 0;
}

static void *push(Vector *v) {
    v->d = realloc(v->d, (v->n + 1) * v->size);
    return memset((char *)v->d + v->n++ * v->size, 0, v->size);
}

static void *at(Vector *v, size_t i) { return (char *)v->d + i * v->size; }

static void tree(Vector *v, int d) {
    init(v, sizeof(Vector));
    for (int i = 0; i < d; i++)
        tree(push(v), d - 1);
}

static int cnt(Vector *v) {
    int n = 1;
    for (size_t i = 0; i < v->n; i++)
        n += cnt(at(v, i));
    return n;
}

int main(void) {
    Vector a;
    tree(&a, 3);
    printf("%d\n", cnt(&a));
}
