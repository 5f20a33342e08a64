#include <stdio.h>

static int left;
static int *kept;

// shows: for \w+ (>|!=) \w+ \{ \w+--

// fires
static int compared(int n) {
    int total = 0;
    while (n-- > 0) total += n;
    return total;
}

// fires
static int set_again(unsigned n) {
    int total = 0;
    while (n--) total += n;
    n = total;
    return n;
}

// stays: the counter is read after the loop
static int read_later(int n) {
    int total = 0;
    while (n-- > 0) total += n;
    return total + n;
}

// stays: an outer loop comes back to the counter
static int read_next_round(int n) {
    int total = 0;
    for (int round = 0; round < 2; round++) {
        total += n;
        while (n-- > 0) total += n;
    }
    return total;
}

// stays: the counter's address is kept
static int addressed(int n) {
    int total = 0;
    kept = &n;
    while (n-- > 0) total += n;
    return total + *kept;
}

// stays: the counter is no local
static int global(void) {
    int total = 0;
    while (left-- > 0) total += left;
    return total;
}

// stays: the bound is not constant
static int variable_bound(int n, int zero) {
    int total = 0;
    while (n-- > zero) total += n;
    return total;
}

// stays: the condition tests the new value
static int prefix(int n) {
    int total = 0;
    while (--n > 0) total++;
    return total;
}

int main(void) {
    printf("%d %d %d %d\n", compared(4), set_again(4), read_later(4), read_next_round(4));
    left = 4;
    printf("%d %d %d\n", addressed(4), global(), prefix(4));
    printf("%d\n", left);
    printf("%d\n", variable_bound(4, 0));
    return 0;
}
