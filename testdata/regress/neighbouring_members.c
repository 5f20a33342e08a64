/* A pointer into an array member reaches the members before and after it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Two adjacent arrays of pointers can be walked as one. */
struct names {
    const char *first[2];
    const char *second[2];
};
static void print_names(const char **names, int count) {
    for (int i = 0; i < count; i++)
        puts(names[i]);
}
static void adjacent_pointer_arrays(void) {
    struct names names = {{"a", "b"}, {"c", "d"}};
    print_names(names.first, 4);
}

/* A negative index reads the member before. */
struct samples {
    short history[4];
    short data[4];
};
static int sample_at(short *p, int index) {
    return p[index];
}
static void negative_index(void) {
    struct samples s = {{1, 2, 3, 4}, {5, 6, 7, 8}};
    printf("%d %d\n", sample_at(s.data, 1), sample_at(s.data, -1));
}

/* Subtracting a negative distance reads the member after. */
struct halves {
    int low[2], high[2];
};
static int look_back(int *p, int distance) {
    return *(p - distance);
}
static void negative_distance(void) {
    struct halves h = {{1, 2}, {3, 4}};
    printf("%d\n", look_back(h.low, -3));
}

/* A table indexed from one is passed as the address just before the member. */
struct coder {
    int state;
    unsigned short probabilities[8];
};
static unsigned price(const unsigned short *probabilities, unsigned bits) {
    unsigned sum = 0;
    for (unsigned i = 1; i <= bits; i++)
        sum += probabilities[i];
    return sum;
}
static void one_before_member(void) {
    static struct coder coder = {0, {1, 2, 3}};
    unsigned base = atoi("4"), slot = 4;
    printf("%u\n", price(coder.probabilities + base - slot - 1, 2));
}

/* A memset of variable size that starts at an array member clears later members, pointers included. */
struct statistics {
    int histogram[4];
    int count;
    char *last;
    int total;
};
static void clear_statistics(struct statistics *s, size_t size) {
    memset(s->histogram, 0, size);
}
static void clear_from_member(void) {
    struct statistics s = {{1, 2, 3, 4}, 5, "b", 6};
    clear_statistics(&s, sizeof s);
    printf("%d %d %d\n", s.count, s.last == NULL, s.total);
}

/* A memcmp of variable size sees the members after the array at their C offsets. */
struct record {
    char tag[8];
    char *text;
    int number;
};
static int same_prefix(struct record *a, struct record *b, size_t size) {
    return !memcmp(a->tag, b->tag, size);
}
static void compare_from_member(void) {
    static char text[] = "ab";
    static struct record a = {"a", text, 1}, b = {"a", text, 2};
    a.text[1] = b.text[0];
    printf("%d\n", same_prefix(&a, &b, 20));
}

/* A string that fills its member ends in the next one. */
struct header {
    char magic[4];
    char version[4];
    int length;
};
static void text_across_members(void) {
    struct header h = {"ABCD", "12", 0};
    char *text = h.magic;
    printf("%s %zu %d\n", text, strlen(text), (int)(strchr(text, '2') - text));
}

int main(void) {
    adjacent_pointer_arrays();
    negative_index();
    negative_distance();
    one_before_member();
    clear_from_member();
    compare_from_member();
    text_across_members();
    return 0;
}
