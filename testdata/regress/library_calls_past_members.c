// Pointers and library calls that leave a member, and reach numbers or pointers beside it.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

static int table[8] = {10, 11, 12, 13, 14, 15, 16, 17};

static void text_over_flag(int one) {
    static struct { char head[4]; int flag; char tail[8]; } line;
    line.flag = one > 1;
    strcpy(line.head, one > 1 ? "" : "abcdefghij");
    if (line.flag)
        puts(line.tail);
}

static void result_over_index(int one) {
    struct { char text[4]; signed char step; } entry = {"abc", 1};
    char *found = strchr(entry.text, 'c');
    found[1 + one] = -1;
    int *middle = table + 4;
    printf("%d\n", middle[entry.step]);
}

static void store(int *numbers, int at) { numbers[at] = 256; }

static void element_over_flag(int one) {
    struct { struct { int pair[2]; } items[2]; int flag, last; } outer = {0};
    outer.flag = one > 1;
    store(outer.items[1].pair, one + 1);
    puts(outer.flag ? "set" : "clear");
}

static void padding_over_pointer(void) {
    struct { char head[8]; char *text; int count; } note = {"abc", "hello", 4};
    note.text++;
    strncpy(note.head, "x", atoi("20"));
    printf("%d %d\n", note.text == NULL, note.count);
}

static void scan_over_pointer(int one) {
    struct { char head[8]; char *text; char tail[8]; } scanned = {"abc", "hello", "tail"};
    struct { wchar_t head[2]; char *text; int count; } wide = {{1}, "hello", 4};
    scanned.text += one, wide.text += one;
    sscanf("aaaaaaaabbbbbbbbcc", "%s", scanned.head);
    wmemset(wide.head, 0, 5 * one);
    printf("%s %d\n", scanned.tail, wide.count);
}

struct summed { char head[8]; char *text; char tail[8]; };
struct listed { char head[8]; char *text; char tail[8]; };
struct passed { char head[8]; char *text; char tail[8]; };
struct backward { char head[8]; char *text; char tail[8]; };
enum { TAIL = offsetof(struct listed, tail) };

static int after(char *bytes, int distance) { return bytes[distance]; }
static int before(char *bytes, long distance) { return bytes[-distance]; }
static int last_word(char *bytes, size_t size) { return bytes[size - 8]; }
static int tail_of(struct passed *passed, size_t size) { return last_word(passed->head, size); }

static void measured(int one) {
    struct summed summed = {"abc", "hello", "sum"};
    struct listed listed = {"abc", "hello", "list"};
    struct passed passed = {"abc", "hello", "pass"};
    struct backward backward = {"back", "hello", "tail"};
    summed.text += one, listed.text += one, passed.text += one, backward.text += one;
    puts(summed.head + offsetof(struct summed, tail) * one);
    printf("%c%c%c\n", after(listed.head, TAIL * one), tail_of(&passed, sizeof passed),
           before(backward.tail, offsetof(struct backward, tail) * one));
}

int main(int argc, char **argv) {
    text_over_flag(argc);
    result_over_index(argc);
    element_over_flag(argc);
    padding_over_pointer();
    scan_over_pointer(argc);
    measured(argc);
}
