// The element's size is read with a side effect.
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    void *d;
    size_t size, n;
} Vector;

static void *at(Vector *v, size_t i) { return (char *)v->d + i * v->size; }

static void all(Vector *v, int n) {
    for (int i = 0; i < n;) {
        void *d = v[i].d;
        v[i].d = realloc(d, 5 * v[i].size);
        i++;
    }
}

static void *nx(Vector *v, int *k) { return (char *)v->d + 2 * v[(*k)++].size; }

int main(void) {
    Vector a = {0, 4}, b = {0, 8};
    all(&a, 1);
    all(&b, 1);
    int k = 0, j = 0;
    *(int *)nx(&a, &k) = 1;
    *(char **)nx(&b, &j) = "x";
    printf("%d %d %d %s\n", k, j, *(int *)at(&a, 2), *(char **)at(&b, 2));
}
