#include <expat.h>
#include <string.h>

#include "loop.h"

static long count;

static void on_start(void *unused, const char *name, const char **attributes) { count += !strcmp(name, "title"); }

static void on_end(void *unused, const char *name) { count++; }

static void on_text(void *unused, const char *text, int length) { count += length + text[0]; }

long timed_loop(const char *document, int size, int rounds) {
    count = 0;
    while (rounds--) {
        XML_Parser parser = XML_ParserCreate(NULL);
        XML_SetElementHandler(parser, on_start, on_end);
        XML_SetCharacterDataHandler(parser, on_text);
        XML_Parse(parser, document, size, 1);
        XML_ParserFree(parser);
    }
    return count;
}
