/* Ways to see a struct's layout or a local's address that no single expression shows. */
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>

struct switches { int on, off, level; };
struct panel { int on, off, level; };
struct board { struct panel first; int x, y, z; };
struct record { char head[8]; char *name; struct { char tail[8]; } inner; };
struct entry { char head[8]; char *name; char tail[8]; };

static char texts[2][40];
static const char *address_format = "%p";
static int panels = 2;

static void log_to(int slot, const char *format, const char *tag, ...) {
    va_list arguments;
    va_start(arguments, tag);
    vsprintf(texts[slot], format, arguments);
    va_end(arguments);
}

static int deepen(int depth) {
    volatile char room[500];
    room[0] = depth;
    return depth ? deepen(depth - 1) + room[0] : 0;
}

static void result_of_memset(void) {
    struct switches s;
    int *words = memset(&s, 0, sizeof s);
    s.on = 1, s.off = 1;
    if (s.on && s.off) printf("%d\n", words[0]);
}

static void fill_from_a_member(void) {
    struct board b = {{1, 1, 3}, 4, 5, 6};
    struct panel *first = &b.first;
    if (first->on && first->off) memset(first, 0, panels * sizeof *first);
    printf("%d %d %d\n", b.x, b.y, b.z);
}

static void printed_addresses(void) {
    int number = 1;
    char word[4] = "abc", other[4] = "def";
    log_to(0, "%lx", "tag", &number), deepen(2000), log_to(1, "%lx", "tag", &number);
    printf("%d", !strcmp(texts[0], texts[1]));
    log_to(0, "%p", "tag", word), deepen(8000), log_to(1, "%p", "tag", word);
    printf("%d", !strcmp(texts[0], texts[1]));
    log_to(0, panels ? address_format : "none", "", other), deepen(12000);
    log_to(1, panels ? address_format : "none", "", other);
    printf("%d\n", !strcmp(texts[0], texts[1]));
}

static void measured_by_hand(void) {
    struct record r = {"x", "y", {"hello"}};
    struct entry e = {"x", "y", "world"};
    long distance = &r.inner.tail[1] - r.head;
    size_t offset = (size_t)&((struct entry *)0)->tail;
    char *in_record = r.head, *in_entry = e.head;
    printf("%c %c\n", in_record[distance], in_entry[offset + panels]);
}

int main(void) {
    result_of_memset();
    fill_from_a_member();
    printed_addresses();
    measured_by_hand();
}
