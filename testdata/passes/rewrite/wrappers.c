#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static int calls;

static void *plain(size_t size) { return malloc(size); }

static void *checked(size_t size) {
    void *block = malloc(size);
    if (!block) exit(0 > puts("no memory"));
    return block;
}

static void *labelled(size_t size, const char *label) {
    void *block = malloc(size);
    if (!block) exit(0 > puts(label));
    return block;
}

static void *counted(size_t size) {
    calls++;
    return malloc(size);
}

static void *with_header(size_t size) { return (char *)malloc(size + 16) + 16; }

// shows: \bmake\(\[\]int32|libc\.Make\[

// fires
static int through_plain(int n) {
    int *p = plain(n * sizeof *p);
    return p[1] = 1;
}

// fires
static int through_labelled(int n) {
    int *p = labelled(n * sizeof *p, "table");
    return p[1] = 2;
}

// stays: the wrapper has an effect of its own
static int through_counted(int n) {
    int *p = counted(n * sizeof *p);
    return p[1] = 3;
}

// stays: the wrapper gives a part of its block
static int through_header(int n) {
    int *p = with_header(n * sizeof *p);
    return p[1] = 4;
}

// shows: libc\.MakeOr\[int32\]\(.*, 4, checked\)

// fires
static int through_checked(size_t n) {
    int *p = checked(n * sizeof *p);
    return p[1] = 5;
}

// stays: the wrapper has other parameters than `malloc`
static int with_label(size_t n) {
    int *p = labelled(n * sizeof *p, "row");
    return p[1] = 6;
}

// stays: the size is no multiple of the element's
static int in_bytes(size_t n) {
    int *p = checked(n);
    return p[1] = 7;
}

static void *resized(void *old, size_t size) {
    void *block = realloc(old, size);
    if (!block) exit(0 > puts("no memory"));
    return block;
}

// shows: libc\.ResizeOr\(

// fires
static int grown(size_t n) {
    int *p = checked(n * sizeof *p);
    p[1] = 8;
    p = resized(p, 2 * n * sizeof *p);
    return p[1];
}

// stays: gcc's order shows, since an argument has an effect
static int grown_with_effect(size_t n) {
    int *p = checked(n * sizeof *p);
    p[1] = 9;
    p = resized(p, ++n * sizeof *p);
    return p[1] + n;
}

int main(void) {
    printf("%d %d %d %d\n", through_plain(2), through_labelled(2), through_counted(2), through_header(2));
    printf("%d %d %d %d\n", through_checked(2), with_label(2), in_bytes(9), calls);
    printf("%d %d\n", grown(2), grown_with_effect(2));
    return through_checked(SIZE_MAX / 8);
}
