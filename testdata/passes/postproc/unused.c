#include <stdio.h>

static int total;
static int next(void) { return ++total; }

// shows: \{ (next\(\) )?return n \}

// fires
static int never_read(int n) {
    int x = n * 2;
    x++;
    return n;
}

// fires
static int read_by_unused(int n) {
    int x = next(), y = x + 1;
    return n;
}

// stays: a statement that stays reads it
static int stored(int n) {
    int x = next();
    total += x;
    return n;
}

// stays: a call reads it
static int passed(int n) {
    int x = next(), y = printf("%d\n", x);
    return n;
}

int main(void) {
    printf("%d\n", never_read(1) + read_by_unused(2));
    printf("%d\n", stored(3));
    printf("%d\n", passed(4));
    return 0;
}
