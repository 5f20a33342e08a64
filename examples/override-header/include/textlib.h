/* Stands in for a C library's header, and maps its functions onto Go's. */
#include <cxgo.h>
#include <stdbool.h>

bool text_starts_with(__text const char *text, __text const char *prefix) __go("strings.HasPrefix");
bool text_is_utf8(__text const char *text) __go("unicode/utf8.ValidString");
