#include <stdio.h>
#include <stdlib.h>

static int calls;
static int next(void) { return ++calls; }

// shows: \{ return n \* 2 \}

// fires
static int dead_then(int n) {
    if (n < 0) __builtin_unreachable();
    return n * 2;
}

// fires
static int dead_else(int n) {
    if (n >= 0) {} else __builtin_unreachable();
    return n * 2;
}

// fires
static int dead_operand(int n) {
    n >= 0 ? (void)0 : __builtin_unreachable();
    return n * 2;
}

// stays: the branch does something first
static int leaves_first(int n) {
    if (n < 0) {
        exit(0 > puts("left"));
        __builtin_unreachable();
    }
    return n * 2;
}

// stays: the branch calls another function
static int other_call(int n) {
    if (n < 0) next();
    return n * 2;
}

// shows: \{ next\(\) return calls \}

// fires
static int keeps_effect(void) {
    if (next() < 0) __builtin_unreachable();
    return calls;
}

int main(void) {
    printf("%d %d %d %d\n", dead_then(1), dead_else(2), dead_operand(3), other_call(-4));
    printf("%d\n", keeps_effect());
    return leaves_first(-1);
}
