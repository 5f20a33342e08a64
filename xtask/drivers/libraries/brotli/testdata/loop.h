#include <stddef.h>

/* Decompresses a stream through a buffer of 4 KB, again and again. */
long timed_loop(const unsigned char *packed, size_t size, int rounds);
