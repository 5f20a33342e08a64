#include <stdio.h>
#include <string.h>

// shows: \blen\(s\)

// fires
static size_t length(const char *s) { return strlen(s); }

// stays: the text is in a buffer, and ends at its first zero
static size_t length_of_buffer(const char *s) { return strlen(s); }

// stays: a literal has a zero inside it
static size_t length_with_zero(const char *s) { return strlen(s); }

// shows: \ba (==|<) b\b

// fires
static int equal(const char *a, const char *b) { return strcmp(a, b) == 0; }

// fires
static int before(const char *a, const char *b) { return strcmp(a, b) < 0; }

// fires
static int before_mirrored(const char *a, const char *b) { return 0 > strcmp(a, b); }

// stays: one text is in a buffer
static int equal_to_buffer(const char *a, const char *b) { return strcmp(a, b) == 0; }

// stays: the result is compared with another number
static int far_before(const char *a, const char *b) { return strcmp(a, b) < -1000; }

// stays: only a prefix is compared
static int same_start(const char *a, const char *b) { return strncmp(a, b, 1) == 0; }

// shows: libc\.SplitFrom\(

// fires
static void words(char *s) {
    char *rest;
    for (char *word = strtok_r(s, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) puts(word);
}

// stays: a word is subtracted from its text
static void words_of_number(long *number) {
    char *rest, *text = (char *)number, *word = strtok_r(text, " ", &rest);
    puts(text + (word - text));
}

int main(void) {
    char buffer[8] = "abc", line[] = "a b";
    long number = 0x622061;
    buffer[2] = 0;
    printf("%zu %zu %zu\n", length("abc"), length_of_buffer(buffer), length_with_zero("a\0b"));
    printf("%d %d %d\n", equal("ab", "ab"), before("a", "\xe9"), equal_to_buffer("ab", buffer));
    printf("%d %d\n", far_before("a", "b"), same_start("ab", "ac"));
    printf("%d %d\n", before_mirrored("a", "b"), before_mirrored("b", "a"));
    words(line), words_of_number(&number);
    return 0;
}
