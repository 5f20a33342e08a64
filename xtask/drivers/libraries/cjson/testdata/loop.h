/* Parses a record, reads it, adds to it and prints it, again and again. */
long timed_loop(const char *text, int rounds);
