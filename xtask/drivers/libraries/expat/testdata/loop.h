/* Counts a document's titles and the bytes of its text, again and again. */
long timed_loop(const char *document, int size, int rounds);
