/* Go's own operators form a pointer where its element is proved to exist, and a helper does elsewhere. */
#include <stdio.h>
#include <stdlib.h>

struct item {
    int key;
    int value;
};

struct record {
    short first[2];
    short second[2];
};

static void show(const int *number, int is_wanted) {
    if (is_wanted) printf("%d\n", *number);
}

static void increment(int *number) { ++*number; }

static const char *skip_blanks(const char *text) {
    while (*text == ' ') text++; /* it has just been read */
    return text;
}

static const char *skip_prefix(const char *text) { return text + 4; }

static void visit(struct item *items, int count, struct item *optional) {
    show(&optional->value, optional != NULL);
    if (optional) show(&optional->value, 1);
    increment(&items[count - 1].value); /* the callee reads it at once */
    show(&items[count].value, 0);
}

static int first_two(const short *numbers) { return numbers[0] + numbers[1]; }

static int total(const short *numbers, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) sum += numbers[i];
    return sum;
}

int main(void) {
    struct item items[2] = {{1, 10}, {2, 20}};
    short grid[2][2] = {{1, 2}, {3, 4}};
    struct record record = {{5, 6}, {7, 8}};
    visit(items, 2, NULL);
    visit(items, 2, &items[1]);
    puts(skip_prefix(skip_blanks("  key=value")));
    for (int row = 0; row < 2; row++) printf("%d\n", first_two(grid[row]));
    printf("%d %d\n", total(grid[0], 4), total(record.first, 4));
    return 0;
}
