/* A growing string with formatted appends, trimming and replacement. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct { char *data; size_t length, capacity; } Builder;

static void reserve(Builder *b, size_t extra)
{
    if (b->length + extra < b->capacity)
        return;
    do
        b->capacity = b->capacity ? b->capacity * 2 : 8;
    while (b->length + extra >= b->capacity);
    b->data = realloc(b->data, b->capacity);
}

static void append(Builder *b, const char *text, size_t length)
{
    reserve(b, length);
    memcpy(b->data + b->length, text, length);
    b->length += length;
    b->data[b->length] = '\0';
}

static void appendf(Builder *b, const char *format, ...)
{
    char piece[64];
    va_list args;
    va_start(args, format);
    int length = vsnprintf(piece, sizeof piece, format, args);
    va_end(args);
    append(b, piece, length);
}

static char *trim(char *text)
{
    while (*text == ' ')
        text++;
    size_t length = strlen(text);
    while (length > 0 && text[length - 1] == ' ')
        text[--length] = '\0';
    return text;
}

static char *replace(const char *text, const char *old, const char *new)
{
    Builder out = {0};
    const char *found;
    while ((found = strstr(text, old)) != NULL) {
        append(&out, text, found - text);
        append(&out, new, strlen(new));
        text = found + strlen(old);
    }
    append(&out, text, strlen(text));
    return out.data;
}

int main(void)
{
    Builder b = {0};
    for (int i = 1; i <= 3; i++)
        appendf(&b, "  %d %s, ", i, i == 1 ? "cat" : "cats");
    char *result = replace(trim(b.data), "cat", "otter");
    printf("[%s] %zu\n", result, strlen(result));
    free(result);
    free(b.data);
    return 0;
}
