#include <stdio.h>

struct point { int x, y; };
struct wide { long sum; char *name; };
struct text { char *name; };

static int sum_of(struct point *p) { return p->x + p->y; }
static int twice(int *p) { return 2 * *p; }
static int first_word(struct wide *p) { return p->sum != 0; }

// shows: f\(data\)

// fires
static int cast_callback(int (*f)(void *), void *data) { return f(data); }

// fires
static int without_prototype(int (*f)(), int *data) { return f(data); }

// shows: data \*

// fires
static int one_type(int (*f)(void *), void *data) { return f(data) + ((struct point *)data)->x; }

// stays: the callback takes its argument for another type
static int two_types(int (*f)(void *), void *data) { return f(data) + ((struct text *)data)->name[0]; }

int main(void) {
    struct point point = {1, 2};
    struct text text = {"a"};
    int number = 4;
    printf("%d %d\n", cast_callback((int (*)(void *))sum_of, &point), without_prototype(twice, &number));
    printf("%d\n", one_type((int (*)(void *))sum_of, &point));
    printf("%d\n", two_types((int (*)(void *))first_word, &text));
    return 0;
}
