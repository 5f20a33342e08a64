#include <stdio.h>

// shows: \} else
// fires
static void both_go_on(int n) {
    if (n) puts("some");
    else puts("none");
}

// fires
static void later_link(int n) {
    if (n == 1) puts("one");
    else if (n == 2) return;
    else puts("many");
    puts("after");
}

// stays: the first branch returns
static void first_returns(int n) {
    if (n) return;
    else puts("none");
    puts("after");
}

// shows: \{ return x < 1(\.0)? \}|\{ return !\(x < 1(\.0)?\) \}
// fires
static _Bool is_small(double x) {
    if (x < 1) return 1;
    return 0;
}

// fires
static _Bool is_not_small(double x) {
    if (x < 1) return 0;
    else return 1;
}

// stays: a comment explains one of the two
static _Bool explained(double x) {
    if (x < 1) return 1;
    // Not a number, too.
    return 0;
}

int main(void) {
    for (int n = 0; n < 3; n++) both_go_on(n), later_link(n), first_returns(n);
    printf("%d %d %d\n", is_small(0.5), is_not_small(0.0 / 0.0), explained(2));
}
