#include <stdio.h>

static int halves(int n, int *rest) {
    *rest = n % 2;
    return n / 2;
}

// shows: rest, n = halves

// fires
static int direct(int n) {
    int rest, sum = 0;
    while (n > 0) {
        n = halves(n, &rest);
        sum += rest;
    }
    return sum;
}

// stays: the old value is still needed
static int later(int n) {
    int rest, half = halves(n, &rest);
    printf("%d\n", n);
    n = half;
    return n + rest;
}

// A copy that has taken over a store still has all its readers.
static int chained(int n) {
    int first;
    first = n * 3;
    int second = first;
    printf("%d\n", second);
    int third = second;
    third += n;
    return third;
}

int main(int argc, char **argv) {
    printf("%d\n", direct(argc + 10));
    printf("%d\n", later(argc + 10));
    printf("%d\n", chained(argc));
    return 0;
}
