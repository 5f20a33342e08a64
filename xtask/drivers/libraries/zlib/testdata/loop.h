/* Inflates a stream through a buffer of 4 KB, again and again. */
long timed_loop(unsigned char *packed, unsigned size, int rounds);
