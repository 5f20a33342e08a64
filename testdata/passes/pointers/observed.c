#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

struct item { int *values; };

// shows: libc\.(Pin|Remember)\(

// fires
static unsigned hashed(struct item *p) { return (unsigned)((uintptr_t)p >> 4) * 2654435761u; }

// fires
static uintptr_t key_of(long *p) { return (uintptr_t)p; }

// stays: the number moves a pointer
static char *moved(char *from, short *p) { return from + ((uintptr_t)p - (uintptr_t)from); }

// shows: libc\.Discard\(

// fires
static void forgotten(long *p) { *p = 0, free(p); }

// stays: no number tells this object from others
static void never_seen(float *p) { *p = 0, free(p); }

static int deep(int n) {
    volatile char room[512] = {0};
    return n ? deep(n - 1) + room[0] : 0;
}

int main(void) {
    struct item local = {calloc(2, sizeof(int))};
    unsigned before = hashed(&local);
    deep(2000);
    printf("%d %d\n", hashed(&local) == before, local.values[1]);

    static uintptr_t keys[3000];
    int repeats = 0;
    for (int i = 0; i < 3000; i++) {
        keys[i] = key_of(malloc(4096));
        for (int j = 0; j < i; j++) repeats += keys[j] == keys[i];
    }
    long *last = malloc(sizeof *last);
    printf("%d %d\n", repeats, key_of(last) != keys[0]);
    forgotten(last), never_seen(malloc(sizeof(float)));

    short *number = malloc(sizeof *number);
    *number = 9;
    printf("%d\n", *moved(malloc(1), number));
    return 0;
}
