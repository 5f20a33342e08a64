#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static volatile int any = INT_MAX, three = 3;
static volatile size_t huge = (size_t)-2;

static void set(int *p) { if (any) *p = three; }
static void (*setter)(int *) = set;

// shows: range 4 |\bi int\b|i := \d
// fires
static int counts_up(const short *p) {
    int best = 0;
    for (int i = 0; i < 4; i++)
        if (p[i] > p[best]) best = i;
    return best;
}

// stays: its address is taken
static int addressed(void) {
    int i = 1;
    setter(&i);
    return i;
}

// stays: it wraps round, as a hash does
static int hashes(const char *s) {
    int i = 5381;
    while (*s) i = i * 33 + *s++, i += 1;
    return i / 7;
}

// stays: it does not count up to where it overflows
static long starts_large(void) {
    int i = 1;
    i = any;
    i++;
    return i;
}

// stays: it may be too large for an int
static int unsigned_size(const int *p, const int *end) {
    size_t i = 1;
    i = huge;
    return i > (size_t)(end - p);
}

// shows: ^[^{]*\{ return (\w+ >> 4|\w+>>4 \| uint16\(\w+\)<<12) \}
// fires
static uint16_t exact_shift(uint16_t x) { return x >> 4; }

// fires
static uint16_t low_bits(uint16_t x, uint8_t y) { return x >> 4 | y << 12; }

// stays: the sum needs a 17th bit
static uint16_t mean(uint16_t x, uint16_t y) { return (x + y) >> 4; }

// shows: c := (\*s|libc.CharAt)
// fires
static int holds_byte(const char *s) {
    int c = *s;
    return c == 'a' || c == (char)0xe9;
}

// stays: it also gets what no byte holds
static int holds_more(const unsigned char *s) {
    int c = *s;
    if (c == 0xff) c = EOF;
    return c == EOF;
}

// shows: \+\(i\*n\+j\)\]
// fires
static double cell(const double *row, int i, int j, int n) {
    row -= 1;
    return row[i * n + j];
}

// stays: a negative difference is huge as a size, and no counter
static int from_difference(int *p, int *q) {
    unsigned long size = (unsigned long)(q - p) >> 7, next = size + 1;
    unsigned char zero[1] = {0};
    int top = next >> 49;
    return (top == zero[0]) + 2 * (top != zero[0]);
}

enum code { ADD = 1, SUB };
enum colour { RED, GREEN };
static int codes[4], used;

// shows: = ADD
// fires
static void emit(void) { codes[used++] = ADD, codes[used++] = SUB; }

int main(void) {
    short shorts[] = {1, 9, 3, 4};
    int ints[2];
    double grid[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    enum colour colour = three ? GREEN : RED;
    printf("%d %d %d %ld\n", counts_up(shorts), addressed(), hashes("a long enough text"), starts_large());
    printf("%d %d %d\n", unsigned_size(ints, ints + 2), exact_shift(any), low_bits(any, any));
    printf("%d %d %d\n", mean(any, any), holds_byte("\xe9"), holds_more((const unsigned char *)"\xff"));
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) printf("%g\n", cell(grid + 2, i, j, atoi("3")));
    emit();
    printf("%d\n", from_difference(ints + 1, ints));
    printf("%d %d %d\n", codes[0], codes[1], colour);
}
