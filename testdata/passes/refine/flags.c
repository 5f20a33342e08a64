#include <stdio.h>
#include <string.h>

struct state { unsigned dirty : 1, open : 1; int size; };
struct mixed { unsigned dirty : 1, level : 3; };
struct toggled { unsigned dirty : 1; };
struct negative { int dirty : 1; };
struct copied { unsigned dirty : 1; };

// shows: if s\.Dirty \{

// fires
static void plain(struct state *s) {
    if (s->dirty) puts("plain");
}

// stays: another bit-field is wider
static void beside_wider(struct mixed *s) {
    if (s->dirty) puts("mixed");
}

// stays: it is updated
static void updated(struct toggled *s) {
    s->dirty++;
    if (s->dirty) puts("toggled");
}

// stays: it is signed, so it reads as -1
static void with_sign(struct negative *s) {
    if (s->dirty) printf("%d\n", s->dirty);
}

// stays: the struct's bytes are read
static void observed(struct copied *s) {
    if (s->dirty) printf("%d\n", *(unsigned char *)s & 1);
}

int main(int argc, char **argv) {
    struct state s = {0};
    s.dirty = argc + 1;
    plain(&s);
    s.dirty = argc + 2;
    plain(&s);
    beside_wider(&(struct mixed){1, 5});
    updated(&(struct toggled){1});
    with_sign(&(struct negative){-1});
    observed(&(struct copied){1});
    return 0;
}
