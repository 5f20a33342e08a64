#include <stdio.h>

static int count;
static double scale = 1;
static int next(void) { return ++count; }
static int peek(void) { return count; }
static int twice(int n) { return n * 2; }
static int grow(void) { return scale *= 2; }
static int pair(int a, int b) { return a * 10 + b; }

// The plain translation evaluates the arguments into temporaries, from the right.
// shows: \{ return pair\(

// fires
static int without_effects(int n) { return pair(twice(n), twice(n + 1)); }

// fires
static int only_reads(void) { return pair(peek(), peek()); }

// fires
static int private_local(int n) { return pair(next(), n); }

// fires
static int other_variables(void) { return pair(next(), grow()); }

// stays: both operands write one variable
static int two_writes(void) { return pair(next(), next()); }

// stays: one call writes what the other reads
static int write_and_read(void) { return pair(next(), peek()); }

// stays: a call writes what is loaded beside it
static int write_and_load(void) { return pair(next(), count + 1); }

// stays: a call writes what a pointer may lead to
static int write_and_alias(int *p) { return pair(next(), *p + 1); }

int main(void) {
    printf("%d %d\n", without_effects(1), only_reads());
    printf("%d\n", private_local(1));
    printf("%d\n", other_variables());
    printf("%d\n", two_writes());
    printf("%d\n", write_and_read());
    printf("%d\n", write_and_load());
    printf("%d\n", write_and_alias(&count));
    return 0;
}
