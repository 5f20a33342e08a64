#include <sqlite3.h>

/* Runs a prepared query with a number and a text, and reads its row, again and again. */
long timed_loop(sqlite3_stmt *query, int rounds);
