/* A pointer into an array member reaches the scalars, padding and structs next to it. */
#include <stddef.h>
#include <stdio.h>
#include <string.h>

struct command { const char *words[2]; const char *end; };
struct pair { char *name; int value; };
struct pairs { struct pair some[2]; struct pair last; };
struct prefixed { char *prefix; char *items[2]; };
struct guarded { int guard; int values[4]; };
struct padded { int key; char text[5]; };
struct before_pointer { char text[5]; char *rest; };
struct around_pointer { int id; char text[8]; char *rest; int count; };
struct vertex { float position[2]; int id; };

static int count_words(const char **word) {
    int count = 0;
    while (*word++) count++;
    return count;
}

static void insertion_sort(int *values, int count) {
    for (int i = 1; i < count; i++) {
        int value = values[i], j = i - 1;
        for (; values[j] > value; j--) values[j + 1] = values[j];
        values[j + 1] = value;
    }
}

static void wipe(char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) bytes[i] = 0;
}

static float sum(float *values, int count, int stride) {
    float total = 0;
    for (int i = 0; i < count; i++) total += values[i * stride];
    return total;
}

int main(int argc, char **argv) {
    struct command command = {{"a", "b"}, NULL};
    printf("%d\n", count_words(command.words));

    struct pairs pairs = {{{"one", 1}, {"two", 2}}, {NULL, 0}};
    for (struct pair *pair = pairs.some; pair->name; pair++) printf("%s %d\n", pair->name, pair->value);

    struct prefixed prefixed = {"prefix", {"a", "b"}};
    char **item = prefixed.items;
    puts(item[-1]);

    struct guarded guarded = {-99, {4, 3, 2, 1}};
    insertion_sort(guarded.values, 4);
    printf("%d %d\n", guarded.values[0], guarded.values[3]);

    struct padded padded = {1, "abcd"};
    wipe(padded.text, argc * (sizeof padded - offsetof(struct padded, text)));
    printf("%d %d\n", padded.key, padded.text[0]);

    struct before_pointer before = {"abcd", "xy"};
    before.rest++;
    memset(before.text, 0, argc * offsetof(struct before_pointer, rest));
    printf("%d %s\n", before.text[0], before.rest);

    struct around_pointer around = {1, "abcd", "xy", 3};
    around.rest++;
    memset(around.text, 0, argc ? sizeof around - offsetof(struct around_pointer, text) : sizeof around.text);
    printf("%d %d\n", !around.rest, around.count);

    struct vertex vertices[3] = {{{1, 2}, 0}, {{3, 4}, 0}, {{5, 6}, 0}};
    printf("%g\n", sum(vertices[0].position, 3, sizeof *vertices / sizeof(float)));
}
