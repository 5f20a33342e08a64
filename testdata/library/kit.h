/* A library with one of each thing that an API has to carry. */
#ifndef KIT_H
#define KIT_H

#include <stddef.h>
#include <stdio.h>

/* Statuses */
#define KIT_OK 0
#define KIT_EMPTY 1 /* is no failure */
#define KIT_MISSING (-1)

#define KIT_NAME "kit"

/* How a list is ordered. */
typedef enum { KIT_RISING, KIT_FALLING = 4 } kit_order;

typedef int kit_bool;

/* A point in the plane. */
typedef struct {
    double x, y;
} kit_point;

typedef struct kit_list kit_list;

/* Turns its input into capitals, as far as there is room. */
typedef struct {
    const unsigned char *next_in;
    size_t avail_in;
    unsigned char *next_out;
    size_t avail_out;
    unsigned long total;
} kit_stream;

/* How often kit_tick was called. */
extern int kit_ticks;

kit_list *kit_list_new(const char *title);
kit_list *kit_list_new_with(void *(*allocate)(void *data, size_t size), void *data, int count);
void kit_list_free(kit_list *list);
/* The title, which belongs to the list. */
const char *kit_list_title(const kit_list *list);
/* Keeps the name itself, and not a copy. */
void kit_list_add(kit_list *list, const char *name, void *value);
int kit_list_find(const kit_list *list, const char *name, void **value);
kit_bool kit_list_is_empty(const kit_list *list);
/* Stops when visit returns 0. */
void kit_list_each(const kit_list *list, int (*visit)(const char *name, void *data), void *data);
/* Calls observer for each later kit_list_add. */
void kit_list_observe(kit_list *list, void (*observer)(int count, void *data), void *data);
/* Each later kit_list_add writes its count there. */
void kit_list_report_to(kit_list *list, int *count);
char *kit_list_join(const kit_list *list, char separator);
void kit_list_dump(const kit_list *list, FILE *out);
/* Leaves what follows the number unread. */
int kit_read_number(FILE *in);
const char *kit_describe(int status);

long kit_sum(const int *numbers, size_t count);
void kit_sort(int *numbers, int count, kit_order order);
void kit_divide(int dividend, int divisor, int *quotient, int *remainder);
void kit_double(int *number);
kit_point kit_middle(const kit_point *points, int count);
size_t kit_total_length(const char *const *words, int count);
size_t kit_count_spaces(const char *begin, const char *end);
void kit_clear(int *first, int *end);
size_t kit_wide_length(const wchar_t *text);
void kit_relay(const void *bytes, size_t size, void (*receive)(const void *start));
int kit_split(char *text, char **words, int room);
void kit_upcase(char *text);
/* A null name is the world. */
int kit_greet(char *buffer, size_t size, const char *name);
int kit_format(char *buffer, size_t size, const char *format, ...);
const unsigned char *kit_magic(size_t *size);
void kit_stream_run(kit_stream *stream);

int kit_tick(void);
long kit_parse(const char *text);
void kit_say(const char *text);
void kit_quit(int status);
void kit_require(int condition);

static inline int kit_square(int n) { return n * n; }
#define kit_sort_rising(numbers, count) kit_sort(numbers, count, KIT_RISING)

#endif
