#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// shows: \) string \{
// fires
static char *joined(const char *a, const char *b) {
    char *all = malloc(strlen(a) + strlen(b) + 2);
    if (!all) exit(1);
    strcpy(all, a);
    if (*b) strcat(all, "/");
    strcat(all, b);
    return all;
}

// fires
static char *printed(double x) {
    char *text = malloc(32);
    sprintf(text, "%.1f", x);
    return text;
}

// fires
static char *copied(void) {
    char buffer[] = "old";
    char *copy = strdup(buffer);
    buffer[0] = 'c';
    return copy;
}

// stays: another pointer sees the text change
static char *shared(void) {
    char *text = malloc(8), *same;
    strcpy(text, "a");
    same = text;
    strcat(text, "b");
    return same;
}

// stays: it is written later
static char *changed(void) { return strdup("abc"); }

// stays: the text may have a NUL inside
static char *with_nul(int c) {
    char *text = malloc(8);
    sprintf(text, "a%cb", c);
    return text;
}

// stays: a subscript reads past its text
static char *shortened(void) {
    char *text = malloc(8);
    strcpy(text, "hello");
    strcpy(text, "a");
    return text;
}

// stays: the end of its first text is still there to be compared
static char *replaced(void) {
    char *text = malloc(8);
    strcpy(text, "hello");
    strcpy(text, "a");
    return text;
}

// stays: null and the empty text differ
static char *or_null(int is_there) { return is_there ? strdup("") : NULL; }

// stays: the allocation may fail
static char *too_large(long size) {
    char *text = malloc(size);
    if (!text) exit(0);
    strcpy(text, "fits");
    return text;
}

int main(int argc, char **argv) {
    char *path = joined("usr", "lib"), *word = changed();
    word[0] = 'x';
    printf("%s %s %s %s %s\n", path, printed(2.25), copied(), shared(), word);
    printf("%c %d %d\n", with_nul(0)[2], !or_null(1), !or_null(0));
    for (int i = 1; i < argc; i++) puts(argv[i]);
    printf("%c %zu\n", shortened()[3], strlen(strdup("")) - 1);
    printf("%d\n", !memcmp(replaced(), "a\0llo", 5));
    free(path);
    puts(too_large(-argc));
}
