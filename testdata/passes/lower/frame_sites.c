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

// stays: the local is also mentioned after the branch, which only the branch leads to
static long used_after_list(int n) {
    long cell;
    if (n > 0) {
        cell = n;
    } else {
        return 0;
    }
    keep(&cell);
    return kept();
}

// stays: the local is a parameter
static long parameter(long n) {
    if (n > 0) {
        keep(&n);
        return kept();
    }
    return 0;
}

// shows: return 0 \}.*Frame

// fires
static long after_early_return(int n) {
    long cell;
    if (n < 0) return 0;
    cell = n;
    keep(&cell);
    return kept();
}

// stays: a `goto` would pass Go's declaration
static long after_goto(int n) {
    long cell;
    if (n < 0) return 0;
    if (n == 0) goto one;
    n++;
one:
    cell = n;
    keep(&cell);
    return kept();
}

// shows: case 1:.*Frame

// fires
static long one_entry(int n) {
    long cell;
    switch (n) {
    case 1: cell = n; keep(&cell); return kept();
    }
    return -1;
}

// stays: a jump comes to a later mention without passing the first
static long second_entry(int n) {
    long cell;
    switch (n) {
    case 1: cell = 1;
    case 2: cell = n; keep(&cell); return kept();
    }
    return -1;
}

int main(void) {
    printf("%ld %ld %ld\n", slow_path(0), slow_path(1), declared_early(2));
    printf("%ld %ld %ld %ld\n", used_later(0), used_later(1), in_loop(3), jumped_into(0));
    printf("%ld\n", parameter(4));
    printf("%ld\n", used_after_list(2));
    printf("%ld %ld %ld %ld\n", after_early_return(1), after_goto(0), one_entry(1), second_entry(2));
    return 0;
}
