// Operands whose order shows are evaluated in gcc's.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

static int g, five = 5, list[10], *cursor, comparisons;
static struct { int n; int bits : 5; } s;
static union { int i; unsigned char bytes[4]; } u;

static int set(void) { g = s.n = list[0] = 9, s.bits = 9; return 5; }
static char letter = 1;
static char set_letter(void) { letter = 9; return 5; }
static int put(int value) { return g = value; }
static int shared;
static int put_by_name(void) { return shared = 1; }
static int put_through(int *p) { return *p = 2; }
static int set_byte(void) { u.bytes[0] = 9; return 0; }
static int move(void) { cursor = list + 2; return 3; }
static int *moved(void) { return cursor = list + 2; }
static int compare(const void *a, const void *b) { comparisons++; return *(int *)a - *(int *)b; }

#define SHOW(e) (g = s.n = s.bits = list[0] = 1, cursor = list, printf("%s: ", #e), printf("%d\n", (int)(e)))

static void stores(void) {
    SHOW((g = five) + set());
    SHOW((g += five) - set());
    SHOW(++g * set());
    SHOW((s.n = five) < set());
    SHOW((s.bits = five) - set());
    SHOW((list[0] = five) - set());
    SHOW((list[g = five] = set(), list[5]));
    SHOW((list[g++] = set() + 1, g));
    SHOW((*(cursor = list + 3) += move(), list[3]));
    SHOW(list[put(4)] = g + five);
}

static long n;
static long set_n(void) { n = 9; return 5; }

static void variables(void) {
    SHOW((n = 1, n < set_n()));
    SHOW((n = 1, n == set_n() + 4));
    SHOW((n = 1, n - set_n() > 0));
    SHOW((n = 1, (0, n) * set_n() > 9));
    SHOW((n = 1, ({ n; }) + set_n() > 9));
    SHOW((n = 1, (unsigned long)n + set_n() > 9));
    SHOW((n = 1, (n & ~set_n()) > 0));
    SHOW(letter < set_letter());
    SHOW((letter = 1, letter + set_letter()));
    SHOW(s.n < set());
    SHOW(cursor == moved());
    SHOW(cursor < moved());
}

static int grid[10][6];
static struct Row { int cells[6], id; } rows[2] = {{{0}, 1}, {{0, 2}, 2}}, *row;
static _Complex double z;
static int next_row(void) { row++, rows[0].id = 7; return 1; }
static int id_of(int unused, struct Row copy) { return copy.id; }
static int set_z(void) { z = 9; return 0; }

static void parts(void) {
    int result;
    grid[1][5] = 1, grid[9][5] = 9;
    SHOW(grid[g][set()]);
    SHOW(*&grid[g][set()]);
    SHOW((grid[g] + set())[0]);
    SHOW((grid[g][set()] = 4, grid[1][5]));
    SHOW((row = rows, row->cells[next_row()]));
    SHOW((row = rows, rows[0].id = 1, id_of(next_row(), rows[0])));
    SHOW((__real__ z = five) + set_z());
    SHOW((__builtin_add_overflow(g, set(), &result), result));
    SHOW((__atomic_store_n(cursor, move() + 40, __ATOMIC_SEQ_CST), list[2]));
}

// The Go for these pointers holds calls that the C does not.
static int *middle;
static const char *word;
static int shift(void) { middle++, word = "two"; return 1; }
static int first(const int *p, int unused) { return *p; }
static int second(const int *p, int unused) { return p[1]; }

static void conversions(void) {
    static int numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11};
    middle = numbers + 2, word = "one";
    SHOW(first(middle, shift()));
    SHOW(second(middle + 1, shift()));
    SHOW(first(numbers + middle[-1], shift()));
    SHOW((middle[-1] = shift() + 20, middle[-1]));
    SHOW((middle[-1] += shift(), middle[-1]));
    SHOW((word = "one", printf(word, shift())));
    SHOW((word = "one", printf("%s %d ", word, shift())));
    SHOW((word = "one", strncmp(word, "two", shift()) == 0));
}

static void library(int one) {
    char *words[] = {"x", "-a", 0}, text[9] = "a";
    struct tm tm = {0};
    time_t day = 86400 * 40, start = 0;
    int count = 1, sorted[] = {1, 2, 3}, key = 2, ends[2];
    printf("%d %d\n", getopt(2, words, "a"), optind);
    printf("%d %d\n", gmtime_r(&day, &tm) != 0, tm.tm_mday);
    struct tm *shared = gmtime(&start);
    printf("%d %d\n", gmtime(&day) != 0, shared->tm_mday);
    printf("%d %d\n", sprintf(text, "abc%n", &count), count);
    printf("%d %d\n", bsearch(&key, sorted, 3, sizeof key, compare) != 0, comparisons);
    errno = 0;
    printf("%d %d\n", malloc(-(size_t)one * 5) == 0, errno);
    errno = 0;
    printf("%d\n", errno - close(-1));
    struct iovec part = {text, 1};
    if (pipe(ends) || write(ends[1], "z", 1) != 1) return;
    printf("%d %c\n", (int)readv(ends[0], &part, 1), text[0]);
}

int main(int argc, char **argv) {
    stores();
    variables();
    parts();
    conversions();
    library(argc);
    u.i = 1;
    printf("%d %d\n", set_byte(), u.i);
    printf("%d %d\n", put_by_name(), put_through(&shared));
    printf("%d\n", shared);
}
