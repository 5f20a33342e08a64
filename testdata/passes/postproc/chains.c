#include <stdio.h>

static int x, y;

// shows: else if x =

// fires
static int one_statement(int n) {
    if (n == 0) y = 1;
    else if ((x = n * 2) > 4) y = 2;
    return y;
}

// stays: the test needs two statements
static int two_statements(int n) {
    if (n == 0) y = 1;
    else if (x = n * 2, y = n, x > 4) y = 3;
    return y;
}

// stays: a statement follows the inner `if`
static int followed(int n) {
    if (n == 0) y = 1;
    else { if ((x = n * 2) > 4) y = 4; y++; }
    return y;
}

#define LINK(k) else if (x++, y += x, n == k) x = -(k);
#define FOUR_LINKS(k) LINK(k) LINK(k + 1) LINK(k + 2) LINK(k + 3)

// shows: goto done

// fires
static int long_chain(int n) {
    if (n == 0) x = 0;
    FOUR_LINKS(1) FOUR_LINKS(5) FOUR_LINKS(9) LINK(13)
    return x + y;
}

// stays: twelve blocks may stand inside each other
static int short_chain(int n) {
    if (n == 0) x = 0;
    FOUR_LINKS(1) FOUR_LINKS(5) FOUR_LINKS(9)
    return x + y;
}

int main(void) {
    printf("%d\n", one_statement(3));
    printf("%d\n", two_statements(3));
    printf("%d\n", followed(3));
    printf("%d\n", long_chain(7));
    printf("%d\n", long_chain(20));
    printf("%d\n", short_chain(7));
    return 0;
}
