#include <pcre2.h>

/* Adds up the lengths of all matches. */
long timed_loop(const pcre2_code *code, const unsigned char *subject, size_t size);
