#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// shows: ^\(p \*int32\) \{ \}$

// fires
static void freed_as_bytes(int *p) { free((char *)p); }

// shows: ^\(p \*int32\) \*int32 \{ return p \}$

// fires
static int *through_a_word(int *p) { return (int *)(uintptr_t)p; }

// stays: the integer cannot hold an address
static int *through_an_int(int *p) { return (int *)(uintptr_t)(unsigned)(uintptr_t)p; }

// shows: ^\(block \[\]byte, blockPos int\)

// fires
static char *rounded_up(char *block) { return (char *)(((uintptr_t)block + 31) & ~(uintptr_t)31); }

// stays: it may step back
static char *rounded_down(char *block) { return (char *)((uintptr_t)block & ~(uintptr_t)7); }

int main(void) {
    int number = 7;
    freed_as_bytes(malloc(sizeof(int)));
    printf("%d %d\n", *through_a_word(&number), through_an_int(NULL) == NULL);
    char *up = rounded_up((char *)calloc(64, 1) + 1), *block = calloc(64, 1);
    up[1] = 3, block[9] = 4;
    printf("%d %d %d\n", (uintptr_t)up % 32 == 0, up[1], rounded_down(block + 13)[1]);
    return 0;
}
