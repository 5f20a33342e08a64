// A callback goes through `...`, and is read with a `void *` parameter.
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define SHOW(x) printf("%ld\n", (long)(x))

struct c {
    int (*cb)(void *);
    void *d;
    char *u;
    long t;
};

static void so(struct c *c, int o, ...) {
    va_list a;
    va_start(a, o);
    switch (o) {
    case 0:
        c->cb = va_arg(a, int (*)(void *));
        break;
    case 1:
        c->d = va_arg(a, void *);
        break;
    case 2:
        c->u = va_arg(a, char *);
        break;
    case 3:
        c->t = va_arg(a, long);
    }
    va_end(a);
}

struct u {
    char *s;
};

static int f(struct u *p) { return strlen(p->s); }

int main(void) {
    struct c c;
    struct u u = {"abc"};
    so(&c, 0, f);
    so(&c, 1, &u);
    so(&c, 2, "url");
    so(&c, 3, 5L);
    SHOW(c.cb(c.d) + c.t);
    puts(c.u);
}
