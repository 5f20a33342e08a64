#include <stdio.h>

static int total;
static int add(int n) { return total += n; }
static int pair(int a, int b) { return a - b; }

// shows: \bok\b
// fires
static void with_else(int n) {
    int sum;
    if (n && (sum = add(n)) > 2) printf("%d\n", sum);
    else puts("small");
}

// fires
static void long_body(int n) {
    int sum;
    if (!n || (sum = add(n)) > 2) puts("none or large");
}

// stays: the other branch is the rest of the function
static int leaves(int n) {
    int sum;
    if (n && (sum = add(n)) > 2) return sum;
    else puts("small");
    return 0;
}

// stays: each part of a conjunction can open an `if`
static void ordered(int n) {
    if (n && pair(add(1), add(2)) > 0) puts("right to left");
}

int main(void) {
    for (int n = 0; n < 3; n++) with_else(n), long_body(n), printf("%d\n", leaves(n)), ordered(n);
}
