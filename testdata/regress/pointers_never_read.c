/* A null or past-the-end pointer is harmless as long as nothing is loaded through it. */
#include <stdio.h>
#include <stdlib.h>

/* The array that starts a struct is null when the struct pointer is. */
struct named {
    char name[4];
    int id;
};
static const char *name_of(struct named *p) {
    return p->name;
}
static void first_array_of_null(void) {
    struct named item = {"ab", 1};
    const char *name = name_of(&item);
    puts(name ? name : "none");
    name = name_of(atoi("0") ? &item : NULL);
    puts(name ? name : "none");
}

/* The first row of a null pointer to rows is null. */
static int *first_row(int (*rows)[3]) {
    return *rows;
}
static void first_row_of_null(void) {
    int grid[2][3] = {{4}};
    int *row = first_row(grid);
    printf("%d\n", row ? *row : -1);
    row = first_row(atoi("0") ? grid : NULL);
    printf("%d\n", row ? *row : -1);
}

/* The first member of the first member of a null struct pointer has a null address. */
struct object {
    int type;
};
struct widget {
    struct object object;
    int width;
};
struct button {
    struct widget widget;
};
static struct object *upcast_by_arrow(struct button *b) {
    return &b->widget.object;
}
static struct object *upcast_by_index(struct button *b) {
    return &b[0].widget.object;
}
static void nested_head_of_null(void) {
    struct button button = {{{1}, 2}};
    struct button *none = atoi("0") ? &button : NULL;
    printf("%d %d %d\n", upcast_by_arrow(&button)->type, upcast_by_arrow(none) == NULL, upcast_by_index(none) == NULL);
}

/* glibc prints a null string as "(null)", so a pointer can still be null after printf has seen it. */
static char *print_and_skip(char *text, int skip) {
    printf("<%s>\n", text);
    char *rest = text + 1;
    return skip ? rest : text;
}
static void null_after_printing(void) {
    char text[4] = "abc";
    char *rest = print_and_skip(text, 1);
    puts(rest);
    rest = print_and_skip(atoi("0") ? text : NULL, 0);
    printf("%d\n", rest == NULL);
}

/* An expression whose value is discarded loads nothing, so its pointer may be past the end. */
static int discard_sum(const int *p) {
    (void)(*p + 1);
    return 0;
}
static int discard_comparison(const int *p) {
    *p == 3;
    return 0;
}
static void discarded_reads(void) {
    int values[2] = {1, 2};
    int n = atoi("2");
    printf("%d\n", discard_sum(&values[n]) + discard_comparison(&values[n]));
}

int main(void) {
    first_array_of_null();
    first_row_of_null();
    nested_head_of_null();
    null_after_printing();
    discarded_reads();
    return 0;
}
