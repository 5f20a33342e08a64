/* The difference of pointers into two objects is the distance between their addresses. */
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Adding the distance that realloc moved a block carries a cursor into the new block. */
struct output {
    char *base, *cursor;
};
static void grow_output(struct output *out, size_t size) {
    char *old = out->base;
    char *grown = realloc(old, size);
    out->cursor += grown - old;
    out->base = grown;
}
static void rebase_after_realloc(void) {
    struct output out;
    char *block = malloc(16);
    out.base = out.cursor = block;
    *out.cursor++ = 'a';
    grow_output(&out, 400000);
    *out.cursor++ = 'b';
    *out.cursor = 0;
    puts(out.base);
}

/* The distance between an old and a new cursor moves other pointers just as well. */
struct scanner {
    char *base, *cursor, *mark;
};
__attribute__((noipa)) static void grow_scanner(struct scanner *s, int size) {
    int used = s->cursor - s->base;
    char *base = malloc(size);
    memcpy(base, s->base, used);
    char *cursor = base + used;
    ptrdiff_t distance = cursor - s->cursor;
    s->mark += distance;
    s->cursor = cursor;
    s->base = base;
}
static void rebase_by_cursor(void) {
    struct scanner s;
    s.base = s.cursor = malloc(8);
    *s.cursor++ = 'a';
    s.mark = s.cursor;
    *s.cursor++ = 'b';
    grow_scanner(&s, 4000);
    *s.mark = 'X';
    printf("%c\n", s.base[1]);
}

/* Indexing the source by its distance to the destination writes to the destination. */
static void copy_text(char *to, const char *from) {
    ptrdiff_t distance = to - from;
    char *p = (char *)from;
    do
        p[distance] = *p;
    while (*p++);
}
static void write_at_distance(void) {
    char a[16] = "hello", b[16] = "x";
    copy_text(b + 1, a);
    puts(b);
    copy_text(a + 2, b + 3);
    puts(a);
}

/* Two blocks from the same allocation site are still two objects, and one cursor can walk both. */
static int *new_plane(int count) {
    return calloc(count, sizeof(int));
}
__attribute__((noipa)) static void add_plane(int *to, int *from, int count) {
    ptrdiff_t distance = from - to;
    for (int *end = to + count; to < end; to++)
        *to += to[distance];
}
static void read_at_distance(void) {
    int *a = new_plane(4), *b = new_plane(4);
    a[1] = 1;
    b[1] = 3;
    add_plane(a, b, 4);
    printf("%d\n", a[1]);
}

/* The distance between locals of two frames grows with the depth of the stack. */
static char *stack_base;
static volatile int frames_left;
static char *set_stack_base(char *p) {
    stack_base = p;
    return p;
}
static long stack_depth(char *p) {
    return stack_base - p;
}
static int recurse_until_deep(int level) {
    char local[16];
    local[0] = 0;
    if (stack_depth(local + 1) > 200000)
        return 1;
    if (level > 1000000)
        return 0;
    int stopped = recurse_until_deep(level + 1);
    frames_left++;
    return stopped;
}
static void distance_between_frames(void) {
    char local[16];
    set_stack_base(local);
    (void)stack_depth(local + 1);
    printf("%d\n", recurse_until_deep(0));
}

/* A distance multiplied by zero adds nothing to a size. */
static void copy_bytes(char *to, const char *from, size_t size) {
    memcpy(to, from, size + 0 * (to - from));
}
static void distance_times_zero(void) {
    char from[8] = "abcdefg", to[8] = "-------";
    copy_bytes(to + 1, from + 2, 3);
    puts(to);
}

int main(void) {
    rebase_after_realloc();
    rebase_by_cursor();
    write_at_distance();
    read_at_distance();
    distance_between_frames();
    distance_times_zero();
    return 0;
}
