/* Parses an order, reads its lines and prints a reply, again and again. */
long timed_loop(const char *text, int rounds);
