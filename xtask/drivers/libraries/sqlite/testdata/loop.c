#include <string.h>

#include "loop.h"

long timed_loop(sqlite3_stmt *query, int rounds) {
    long sum = 0;
    for (int round = 0; round < rounds; round++) {
        sqlite3_bind_int(query, 1, round % 1000);
        sqlite3_bind_text(query, 2, "nobody", 6, SQLITE_STATIC);
        sqlite3_step(query);
        sum += strlen((const char *)sqlite3_column_text(query, 0)) + sqlite3_column_int(query, 1);
        sqlite3_reset(query);
    }
    return sum;
}
