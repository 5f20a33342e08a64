// The element's size stays 0 in a static struct.
#include <stdio.h>

#define SHOW(x) printf("%ld\n", (long)(x))

typedef struct {
    void *d;
    size_t n;
    unsigned char z;
} Vector;

static void *at(Vector *v, size_t i) { return (char *)v->d + i * v->z; }

struct a {
    char *s;
    int x;
};

int main(void) {
    struct a x[3] = {{"a", 1}, {"b", 2}, {"c", 3}};
    int y[3] = {4, 5, 6};
    Vector a = {x, 3, sizeof *x}, b = {y, 3, sizeof *y};
    static Vector c;
    c.d = y;
    SHOW(((struct a *)at(&a, 2))->x);
    SHOW(*(int *)at(&b, 1));
    SHOW(*(int *)at(&c, 2));
}
