/* The program works out distances between members at run time, and steps from one member through the others. */
#include <stddef.h>
#include <stdio.h>
#include <string.h>

struct options { char *name; char start; int verbose; int quiet; long level; char end; };
struct message { int kind; int head[3]; char *text; int length; };
struct spanned { char first[8]; char *middle; char end[1]; };
struct history { short previous; unsigned char bytes[4]; };
struct entry { char name[6]; short value; };
struct halves { char low[4]; char high[4]; };

size_t tail_size = sizeof(struct message) - offsetof(struct message, head);

static int byte_at(unsigned char *bytes, int index) { return bytes[index]; }

static void clear(struct entry *entries, int count) { memset(entries->name, 0, count * sizeof *entries); }

int main(int argc, char **argv) {
    struct options set = {"set"}, copy = {"copy"};
    set.verbose = argc > 0, set.quiet = !set.verbose, set.level = 7;
    char *from = &set.start, *to = &copy.start;
    printf("%td\n", &set.end - from);
    while (from < &set.end) *to++ = *from++;
    if (copy.verbose && !copy.quiet) printf("%ld\n", copy.level);

    char text[] = "xy";
    struct message sent = {1, {2}, text, 3}, received = {0};
    memcpy(received.head, sent.head, tail_size);
    printf("%c %d\n", received.text[1], received.length);

    struct spanned spanned = {"a", text, {4}};
    printf("%c ", spanned.middle[1]);
    memset(spanned.first, 0, spanned.end - spanned.first);
    printf("%d %d\n", !spanned.middle, spanned.end[0]);

    struct history history = {3, {1}};
    for (int i = -2; i < 2; i++) printf("%d ", byte_at(history.bytes, i));

    struct entry entries[3] = {{"a", 1}, {"b", 2}, {"c", 3}};
    clear(entries, argc + 1);
    printf("%d %d\n", entries[1].value, entries[2].value);

    struct halves both[2] = {{"abc", "def"}, {"ghi", "jkl"}}, *first = both;
    char flat[16];
    memcpy(flat, first->low, 2 * sizeof *first);
    memcpy(flat, first[0].low, (argc + 1) * sizeof *first);
    puts(flat + 12);
}
