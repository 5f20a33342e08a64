#include <stdio.h>

typedef unsigned char u8;

// Arithmetic whose result is cut to a byte needs no promotion.
// shows: return \(?a ?[-+*/>]

// fires
static u8 sum(u8 a, u8 b) { return a + b; }

// fires
static u8 mixed(u8 a, u8 b) { return (a - b) * b ^ 5; }

// stays: a quotient depends on the high bits of a sum
static u8 mean(u8 a, u8 b) { return (a + b) / 2; }

// stays: a right shift brings the high bits down
static u8 high(u8 a, u8 b) { return a * b >> 8; }

// stays: the result is not cut
static int whole(u8 a, u8 b) { return a + b; }

// stays: a conversion to `_Bool` does not wrap
static _Bool truth(u8 a, u8 b) { return a + b; }

int main(void) {
    printf("%d %d %d %d\n", sum(200, 100), mixed(1, 100), mean(200, 100), high(200, 100));
    printf("%d %d\n", whole(200, 100), truth(128, 128));
    return 0;
}
