// What is known of a number ends at any store that may reach it.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

struct Point { int x, y; };
struct __attribute__((may_alias)) Word { int value; };
union Both { struct { int pad; struct Point point; } wide; struct Point narrow; };

static int global;
static _Atomic int go, done;

static int by_cast(int *p, struct Point *s) { s->y = 1; ((struct Word *)&s->y)->value = -1; return p[s->y]; }
static int by_name(int *p, struct Word *w) { w->value = 1; global = -1; return p[w->value]; }
static int of_global(int *p, struct Word *w) { global = 1; w->value = -1; return p[global]; }
static int by_union(int *p, union Both *u) {
    struct Point *narrow = &u->narrow;
    narrow->y = 1;
    u->wide.point.x = -1;
    return p[narrow->y];
}

static void *other(void *unused) { while (!go) {} global = -1; done = 1; return 0; }
static int by_thread(int *p) { global = 1; go = 1; while (!done) {} return p[global]; }

// The sum's first store changes its own index.
typedef float __attribute__((may_alias)) Real;
static void by_member(Real *a, struct Point *s) { for (int k = 0; k < 2; k++) a[s->x] += 1e-45f; }

int main(void) {
    int a[3] = {4, 5, 6};
    struct Point s, *zeros = calloc(1, sizeof *zeros);
    union Both u;
    printf("%d %d\n", by_cast(a + 1, &s), by_union(a + 1, &u));
    printf("%d %d\n", by_name(a + 1, (struct Word *)&global), of_global(a + 1, (struct Word *)&global));
    pthread_t thread;
    pthread_create(&thread, 0, other, 0);
    printf("%d\n", by_thread(a + 1));
    pthread_join(thread, 0);
    by_member((Real *)zeros, zeros);
    printf("%d %d\n", zeros->x, zeros->y);
}
