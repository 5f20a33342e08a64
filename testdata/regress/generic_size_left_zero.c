// An initialiser leaves the element's size 0.
#include <stdio.h>

typedef struct {
    void *d;
    size_t size, n;
} Vector;

static void *at(Vector *v, size_t i) { return (char *)v->d + i * v->size; }

int main(void) {
    int x[] = {1, 2, 3};
    char *s[] = {"a", "b"};
    Vector a = {x, 4}, b = {s, 8}, c = {x};
    printf("%d %s %d\n", *(int *)at(&a, 2), *(char **)at(&b, 1), *(int *)at(&c, 2));
}
