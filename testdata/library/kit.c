#include "kit.h"

#include <assert.h>
#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

struct entry {
    const char *name;
    void *value;
    struct entry *next;
};

struct kit_list {
    char *title;
    struct entry *first, **end;
    int count, *report;
    void (*observer)(int, void *);
    void *observer_data;
};

int kit_ticks = 10;
static int *tick_counter = &kit_ticks;
static int step;

__attribute__((constructor)) static void choose_step(void) { step = 1; }

kit_list *kit_list_new(const char *title) {
    kit_list *list = calloc(1, sizeof *list);
    list->title = strdup(title);
    list->end = &list->first;
    return list;
}

kit_list *kit_list_new_with(void *(*allocate)(void *data, size_t size), void *data, int count) {
    kit_list *list = kit_list_new(allocate ? "own" : "usual");
    list->count = count;
    return list;
}

void kit_list_free(kit_list *list) {
    while (list->first) {
        struct entry *next = list->first->next;
        free(list->first);
        list->first = next;
    }
    free(list->title);
    free(list);
}

const char *kit_list_title(const kit_list *list) { return list->title; }

void kit_list_add(kit_list *list, const char *name, void *value) {
    struct entry *entry = malloc(sizeof *entry);
    *entry = (struct entry){name, value, NULL};
    *list->end = entry;
    list->end = &entry->next;
    list->count++;
    if (list->report) *list->report = list->count;
    if (list->observer) list->observer(list->count, list->observer_data);
}

int kit_list_find(const kit_list *list, const char *name, void **value) {
    for (struct entry *entry = list->first; entry; entry = entry->next) {
        if (strcmp(entry->name, name) == 0) {
            *value = entry->value;
            return KIT_OK;
        }
    }
    return list->first ? KIT_MISSING : KIT_EMPTY;
}

kit_bool kit_list_is_empty(const kit_list *list) { return !list->count; }

void kit_list_each(const kit_list *list, int (*visit)(const char *name, void *data), void *data) {
    for (struct entry *entry = list->first; entry && visit(entry->name, data);) entry = entry->next;
}

void kit_list_observe(kit_list *list, void (*observer)(int count, void *data), void *data) {
    list->observer = observer;
    list->observer_data = data;
}

void kit_list_report_to(kit_list *list, int *count) { list->report = count; }

char *kit_list_join(const kit_list *list, char separator) {
    size_t size = 1, used = 0;
    for (struct entry *entry = list->first; entry; entry = entry->next) size += strlen(entry->name) + 1;
    char *text = calloc(size, 1);
    for (struct entry *entry = list->first; entry; entry = entry->next) {
        used += sprintf(text + used, "%s%c", entry->name, entry->next ? separator : 0);
    }
    return text;
}

void kit_list_dump(const kit_list *list, FILE *out) { fprintf(out, "%s: %d\n", list->title, list->count); }

int kit_read_number(FILE *in) {
    int number = 0;
    return fscanf(in, "%d", &number) == 1 ? number : 0;
}

const char *kit_describe(int status) { return status == KIT_MISSING ? "no such name" : "fine"; }

long kit_sum(const int *numbers, size_t count) {
    long sum = 0;
    for (size_t i = 0; i < count; i++) sum += numbers[i];
    return sum;
}

void kit_sort(int *numbers, int count, kit_order order) {
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count; j++) {
            if ((numbers[i] < numbers[j]) == (order == KIT_RISING)) {
                int kept = numbers[i];
                numbers[i] = numbers[j];
                numbers[j] = kept;
            }
        }
    }
}

void kit_divide(int dividend, int divisor, int *quotient, int *remainder) {
    *quotient = dividend / divisor;
    if (remainder) *remainder = dividend % divisor;
}

void kit_double(int *number) { *number *= 2; }

kit_point kit_middle(const kit_point *points, int count) {
    kit_point middle = {0, 0};
    for (int i = 0; i < count; i++) {
        middle.x += points[i].x / count;
        middle.y += points[i].y / count;
    }
    return middle;
}

size_t kit_total_length(const char *const *words, int count) {
    size_t total = 0;
    while (count--) total += strlen(*words++);
    return total;
}

size_t kit_count_spaces(const char *begin, const char *end) {
    size_t count = 0;
    while (begin != end) count += *begin++ == ' ';
    return count;
}

void kit_clear(int *first, int *end) {
    while (first < end) *--end = 0;
}

size_t kit_wide_length(const wchar_t *text) { return wcslen(text); }

void kit_relay(const void *bytes, size_t size, void (*receive)(const void *start)) {
    if (size > 0) receive(bytes);
}

int kit_split(char *text, char **words, int room) {
    int count = 0;
    for (; count < room && *text; count++) {
        words[count] = text;
        text += strcspn(text, " ");
        if (*text) *text++ = 0;
    }
    return count;
}

void kit_upcase(char *text) {
    for (; *text; text++) *text = toupper(*text);
}

int kit_greet(char *buffer, size_t size, const char *name) {
    return snprintf(buffer, size, "hello, %s", name ? name : "world");
}

int kit_format(char *buffer, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}

const unsigned char *kit_magic(size_t *size) {
    static const unsigned char magic[] = {1, 0, 2, 9};
    *size = 3;
    return magic;
}

void kit_stream_run(kit_stream *stream) {
    for (; stream->avail_in > 0 && stream->avail_out > 0; stream->avail_in--, stream->avail_out--) {
        *stream->next_out++ = toupper(*stream->next_in++);
        stream->total++;
    }
}

int kit_tick(void) { return *tick_counter += step; }

long kit_parse(const char *text) { return strtol(text, NULL, 10); }

void kit_say(const char *text) { fputs(text, stdout); }

void kit_quit(int status) { exit(status); }

void kit_require(int condition) { assert(condition); }
