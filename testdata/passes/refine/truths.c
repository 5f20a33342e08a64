#include <stdio.h>
#include <string.h>

static void set(int *p) { *p = 2; }

// shows: ^\([^)]*\) bool \{

// fires
static int is_even(int n) { return n % 2 == 0; }

// fires
static int copied(int n) {
    int found = 0;
    if (n > 2) found = is_even(n);
    return found;
}

// stays: it may be given another number
static int given_two(int n) {
    if (n > 2) return 2;
    return n > 0;
}

// stays: it is a copy of what may be another number
static int copied_two(int n) { return n ? given_two(n) : n == 0; }

// stays: it is a copy of what is updated
static int updated(int n) {
    int found = n > 0;
    found += n > 1;
    return found;
}

// stays: it is a copy of a variable whose address is taken
static int addressed(int n) {
    int found = n > 0;
    set(&found);
    return found;
}

// stays: it is a copy of a volatile variable
static int watched(int n) {
    volatile int found = n > 0;
    return found;
}

// stays: the function's address is taken
static int pointed_to(int n) { return n > 0; }

// stays: it is mostly used as a number
static int counted(int n) { return n > 0; }

// stays: it is wider than `int`
static long wide(int n) { return n > 0; }

// shows: if s\.On \{

struct sealed { int on; };
struct copied_as_bytes { int on; };
union overlay { int on; unsigned char low; };

// fires
static void member(struct sealed *s) {
    if (s->on) puts("on");
    s->on = !s->on;
}

// stays: the struct's bytes are written
static void member_with_bytes(struct copied_as_bytes *s) {
    memset(s, 2, 1);
    if (s->on) printf("%d\n", s->on);
    s->on = !s->on;
}

struct measured { int on; };

// stays: the struct's size is used
static void member_with_size(struct measured *s) {
    if (s->on) printf("%zu\n", sizeof *s);
    s->on = !s->on;
}

// stays: it is in a union
static void member_of_union(union overlay *s) {
    s->low = 3;
    if (s->on) printf("%d\n", s->on);
    s->on = !s->on;
}

int main(void) {
    int (*pointer)(int) = pointed_to;
    if (copied(4) && pointer(1) && pointed_to(1) && wide(1) && watched(1)) puts("true");
    printf("%d %d %d %d\n", given_two(3), copied_two(3), updated(3), addressed(3));
    printf("%d\n", counted(1) + counted(2) + counted(3) + counted(-1));
    member(&(struct sealed){1});
    member_with_bytes(&(struct copied_as_bytes){0});
    member_of_union(&(union overlay){0});
    member_with_size(&(struct measured){1});
    return 0;
}
