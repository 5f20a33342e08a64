#include <stdint.h>
#include <stdio.h>

// A local whose address becomes a number lives in a frame.
static uintptr_t address;
static void keep(long *p) { address = (uintptr_t)p; }
static long kept(void) { return *(long *)address; }

// shows: if n > 0 \{ [^}]*Frame

// fires
static long slow_path(int n) {
    if (n > 0) {
        long cell = n;
        keep(&cell);
        return kept();
    }
    return 0;
}

// fires
static long declared_early(int n) {
    long cell;
    if (n > 0) {
        cell = n;
        keep(&cell);
    }
    return n > 0 ? kept() : 0;
}

// stays: the local is also mentioned after the branch
static long used_later(int n) {
    long cell;
    if (n > 0) keep(&cell);
    cell = 5;
    return n > 0 ? kept() : cell;
}

// stays: the branch is in a loop
static long in_loop(int n) {
    long cell, total = 0;
    for (int round = 0; round < 2; round++) {
        if (n > 0) {
            if (round == 0) cell = n;
            keep(&cell);
            total += kept();
        }
    }
    return total;
}

// stays: a jump passes the first mention
static long jumped_into(int n) {
    long cell;
    if (n == 0) goto inside;
    if (n > 0) {
        cell = 1;
    inside:
        cell = n;
        keep(&cell);
        return kept();
    }
    return -1;
}

// stays: the local is a parameter
static long parameter(long n) {
    if (n > 0) {
        keep(&n);
        return kept();
    }
    return 0;
}

int main(void) {
    printf("%ld %ld %ld\n", slow_path(0), slow_path(1), declared_early(2));
    printf("%ld %ld %ld %ld\n", used_later(0), used_later(1), in_loop(3), jumped_into(0));
    printf("%ld\n", parameter(4));
    return 0;
}
