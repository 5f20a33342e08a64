#include <stdio.h>

static const char *text = "a\xe9";
static char next(void) { return *text++; }

// A range of ASCII needs no sign.
// shows: return (c|next\(\)) [<>]

// fires
static int inside(char c) { return c >= 'a' && c <= 'z'; }

// fires
static int outside(char c) { return c < '0' || c > '9'; }

// stays: the range holds negative numbers
static int negative(char c) { return c >= -30 && c <= 'z'; }

// stays: a character constant is negative
static int accented(char c) { return c >= '\xe0' && c <= 'z'; }

// stays: both bounds are upper ones
static int open_below(char c) { return c < 'z' && c <= 'y'; }

// stays: the two tests are of different characters
static int two_subjects(char c, char d) { return c >= 'a' && d <= 'z'; }

// stays: each test makes a call
static int called(void) { return next() >= 'a' && next() <= 'z'; }

int main(void) {
    char c = '\xe9';
    printf("%d %d %d %d\n", inside(c), outside(c), negative(c), accented(c));
    printf("%d %d %d\n", open_below(c), two_subjects('a', c), called());
    return 0;
}
