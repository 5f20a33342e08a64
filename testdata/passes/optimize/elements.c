#include <stdio.h>

enum { LOW, HIGH };
static void bump(int *p) { ++*p; }

// shows: \bs1\b

// fires
static int in_loop(int n) {
    int s[2] = {1};
    while (n-- > 0) { s[0] += s[1]; s[1] += s[0]; }
    return s[1];
}

// fires
static int small_structs(int n) {
    struct { int x, y; } s[2] = {{1, 2}};
    while (n-- > 0) { s[0].x += s[1].y; s[1].y += s[0].x; }
    return s[1].y;
}

// fires
static int busy(int n) {
    int s[2] = {1, n};
    s[0] += s[1]; s[1] += s[0]; s[0] += s[1]; s[1] += s[0];
    s[0] += s[1]; s[1] += s[0]; s[0] += s[1]; s[1] += s[0];
    return s[1];
}

// stays: an index is not constant
static int variable_index(int n) {
    int s[2] = {1};
    while (n-- > 0) { s[0] += s[1]; s[1] += s[0]; s[n & 1]++; }
    return s[1];
}

// stays: the address of an element is taken
static int addressed(int n) {
    int s[2] = {1};
    while (n-- > 0) { s[0] += s[1]; s[1] += s[0]; bump(&s[0] + 1); }
    return s[1];
}

// stays: the array is used whole
static int decays(int n) {
    int s[2] = {1};
    while (n-- > 0) { s[0] += s[1]; s[1] += s[0]; bump(s); }
    return s[1];
}

// stays: an index is outside the array
static int outside(int n) {
    int s[2] = {1};
    while (n-- > 0) { s[0] += s[1]; s[1] += s[0]; }
    return n > 0 ? s[2] : s[1];
}

// stays: it is volatile
static int watched(int n) {
    volatile int s[2] = {1};
    while (n-- > 0) { s[0] += s[1]; s[1] += s[0]; }
    return s[1];
}

// stays: a string initialises it
static int from_string(int n) {
    char s[2] = "\1";
    while (n-- > 0) { s[0] += s[1]; s[1] += s[0]; }
    return s[1];
}

// stays: its elements are unions
static int unions(int n) {
    union { int x; unsigned y; } s[2] = {{1}};
    while (n-- > 0) { s[0].x += s[1].y; s[1].y += s[0].x; }
    return s[1].x;
}

// stays: its elements have bit-fields
static int bit_fields(int n) {
    struct { int x : 4; } s[2] = {{1}};
    while (n-- > 0) { s[0].x += s[1].x; s[1].x += s[0].x; }
    return s[1].x;
}

// stays: Go keeps no struct of five fields in registers
static int large_structs(int n) {
    struct { int x, a, b, c, d; } s[2] = {{1}};
    while (n-- > 0) { s[0].x += s[1].x; s[1].x += s[0].x; }
    return s[1].x;
}

// stays: its indexes have names
static int named(int n) {
    int s[2] = {1};
    while (n-- > 0) { s[LOW] += s[HIGH]; s[HIGH] += s[LOW]; }
    return s[HIGH];
}

// stays: it is in no loop, and seldom used
static int cold(int n) {
    int s[2] = {1, n};
    s[0] += s[1];
    s[1] += s[0];
    return s[1];
}

#define TWICE(x) x x

// stays: it has more elements than there are registers
static int too_long(int n) {
    int s[17] = {1};
    while (n-- > 0) { TWICE(TWICE(TWICE(TWICE(s[0] ^= s[1]; s[1] += s[16] + 1;)))) }
    return s[1];
}

int main(void) {
    printf("%d %d %d %d\n", in_loop(4), small_structs(4), variable_index(4), addressed(4));
    printf("%d %d %d %d\n", decays(4), outside(4), watched(4), from_string(4));
    printf("%d %d %d %d\n", unions(4), named(4), cold(4), too_long(1));
    printf("%d %d %d\n", busy(2), bit_fields(4), large_structs(4));
    return 0;
}
