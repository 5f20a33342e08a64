#include <stddef.h>

/* Decodes an icon row by row, again and again. */
long timed_loop(const unsigned char *file, size_t size, int rounds);
