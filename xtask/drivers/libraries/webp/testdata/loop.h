#include <stddef.h>

/* Decodes an icon into one buffer, again and again. */
long timed_loop(const unsigned char *file, size_t size, int rounds);
