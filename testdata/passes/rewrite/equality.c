#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define MAGIC "RIFF"

struct header { char tag[4]; uint8_t id[6]; signed char levels[2]; };
struct halves { char first[2], second[2]; };

static char name[4] = "ab", rows[2][2] = {"ab", "cd"};
static volatile char shared[2] = "ab";
static int row;

static bool rename_it(void) { name[0]++; return true; }

// shows: \bstring\(|" == "

// fires
static int is_riff(const struct header *h) { return memcmp(h->tag, MAGIC, 4) == 0; }

// fires
static int differ(const struct header *a, const struct header *b) { return memcmp(a->id, b->id, sizeof a->id) != 0; }

// fires
static int starts_with_r(const struct header *h) { return !memcmp("R", h->tag, 1); }

// fires
static int kind(const struct header *h) {
    if (!memcmp(h->tag, "RIFX", 4)) return 1;
    else if (!memcmp(h->tag, "RIFF", 4)) return 2;
    else if (!memcmp(h->tag, "RIFF", 4)) return 3;
    return 0;
}

// fires
static int before_a_write(void) { return (memcmp(name, "ab", 2) == 0) == rename_it(); }

// stays: the order is read
static int before(const struct header *a, const struct header *b) { return memcmp(a->id, b->id, 6) < 0; }

// stays: the size is not a constant
static int same_start(const struct header *h, size_t n) { return memcmp(h->tag, "RIFX", n) == 0; }

// stays: the size is zero
static int nothing(const struct header *a, const struct header *b) { return memcmp(a->id, b->id, 0) == 0; }

// stays: the size goes past the array
static int both_halves(const struct halves *h) { return memcmp(h->first, "abcd", 4) == 0; }

// stays: a pointer's length is not known
static int pointed(const char *s) { return memcmp(s, "ab", 2) == 0; }

// stays: the literal's own zero is compared
static int with_end(void) { return memcmp(name, "ab", 3) == 0; }

// stays: the literal is longer
static int with_rest(void) { return memcmp(name, "abc", 2) == 0; }

// stays: the literal has a zero inside it
static int with_zero(void) { return memcmp(name, "ab\0", 3) == 0; }

// stays: the elements are not Go's bytes
static int same_levels(const struct header *a, const struct header *b) { return memcmp(a->levels, b->levels, 2) == 0; }

// stays: an argument has an effect
static int next_row(void) { return memcmp(rows[row++], "ab", 2) == 0; }

// stays: the array is volatile
static int is_set(void) { return memcmp((const char *)shared, "ab", 2) == 0; }

// stays: both are literals
static int literals(void) { return memcmp("ab", "ac", 2) == 0; }

int main(void) {
    struct header a = {"RIFF", {1, 0, 200, 0, 0, 1}, {-1, 2}}, b = {"XIFF", {1, 0, 200, 0, 0, 2}, {-1, 2}};
    struct halves halves = {"ab", "cd"};
    printf("%d %d %d %d\n", is_riff(&a), is_riff(&b), differ(&a, &b), differ(&a, &a));
    printf("%d %d %d %d\n", starts_with_r(&a), starts_with_r(&b), kind(&a), kind(&b));
    printf("%d %d %d %d\n", before(&a, &b), before(&b, &a), same_start(&a, 3), same_start(&a, 4));
    printf("%d %d %d %d\n", nothing(&a, &b), both_halves(&halves), pointed(name), same_levels(&a, &b));
    printf("%d %d %d %d %d\n", with_end(), with_rest(), with_zero(), is_set(), literals());
    printf("%d\n", next_row());
    printf("%d\n", next_row());
    printf("%d\n", before_a_write());
    return 0;
}
