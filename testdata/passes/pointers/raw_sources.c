#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uintptr_t hidden;

// shows: ^\(\w+ \[\]byte(, \w+ int)?\)

// fires
static int second(const char *text) { return text[1]; }

// fires
static int before(const char *text) { return text[-1]; }

// stays: only raw memory gets here, and it steps back
static int before_raw(const char *text) { return text[-1]; }

// shows: libc\.Discard\(

// fires
static void either_block(char *text) { puts(text), free(text); }

struct cell { int value; };
static union { long number; struct cell *cell; } either;

// shows: ^\(cell \*cell\)

// fires
static int followed(struct cell *cell) { return cell->value; }

// stays: it may be any number, and is only tested
static int tested(struct cell *cell) { return cell != NULL; }

int main(void) {
    struct cell cell = {0};
    either.cell = &cell;
    if (followed(either.cell) || !tested(either.cell)) return 1;
    char *own = strdup("own"), *raw = strdup("raw");
    hidden = (uintptr_t)raw + 1;
    printf("%c %c %c\n", second(own), second(raw), *(char *)hidden);
    printf("%c %c %c\n", before(own + 1), before(raw + 1), before_raw(raw + 2));
    either_block(own), either_block(raw);
    return 0;
}
