#include <stddef.h>

#include "loop.h"

long timed_loop(MDB_env *environment, MDB_dbi table, int rounds) {
    char name[] = "key0000";
    long sum = 0;
    while (rounds--) {
        MDB_txn *transaction;
        MDB_cursor *cursor;
        MDB_val key, value;
        mdb_txn_begin(environment, NULL, MDB_RDONLY, &transaction);
        for (int number = 0; number < 500; number++) {
            name[4] = '0' + number / 100, name[5] = '0' + number / 10 % 10, name[6] = '0' + number % 10;
            key.mv_size = 7, key.mv_data = name;
            if (!mdb_get(transaction, table, &key, &value))
                sum += value.mv_size;
        }
        mdb_cursor_open(transaction, table, &cursor);
        while (!mdb_cursor_get(cursor, &key, &value, MDB_NEXT))
            sum += ((unsigned char *)key.mv_data)[6];
        mdb_cursor_close(cursor);
        mdb_txn_abort(transaction);
    }
    return sum;
}
