#include <assert.h>
#include <stdio.h>

// shows: libc\.Assert\(n > 0, "[^"]*: n > 0"\)

// fires
static void plain(int n) { assert(n > 0); }

// stays: the line of the failure is no constant
static void computed(int n) {
    if (!(n > 0)) __assert_fail("n > 0", "a.c", n, "computed");
}

// stays: the file's name could not be told from the rest
static void odd_name(int n) {
#line 16 "a: b.c"
    assert(n > 0);
}

int main(int argc, char **argv) {
    plain(argc), computed(argc), odd_name(argc);
    puts("held");
    return 0;
}
