#include <stdio.h>

// shows: case [^:]*, [^:]*:

// fires
static int short_range(int n) {
    switch (n) { case 1 ... 26: return 5; }
    return 0;
}

// fires
static int letters(int n) {
    switch (n) { case 'a' ... 'z': return 6; }
    return 0;
}

// fires
static int neighbours(int n) {
    switch (n) { case 1: case 2: return 7; }
    return 0;
}

// stays: the range has more than 26 values
static int long_range(int n) {
    switch (n) { case 1 ... 27: return 8; }
    return 0;
}

// stays: the bounds are not decimal
static int octal_range(int n) {
    switch (n) { case 010 ... 012: return 9; }
    return 0;
}

// stays: a statement lies between the cases
static int falls_through(int n) {
    switch (n) { case 1: n += 5; case 2: return n; }
    return 0;
}

int main(void) {
    printf("%d %d %d\n", short_range(26), letters('q'), neighbours(1));
    printf("%d %d %d %d\n", long_range(27), octal_range(8), falls_through(1), falls_through(2));
    return 0;
}
