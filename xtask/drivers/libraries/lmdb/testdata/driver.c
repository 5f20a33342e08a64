#include <lmdb.h>

#include "../../support/driver.h"

enum { RECORDS = 500 };

static MDB_env *environment;
static MDB_dbi table;

static MDB_val text_value(char *text) { return (MDB_val){strlen(text), text}; }

static void fill(void) {
    MDB_txn *transaction;
    CHECK(!mdb_txn_begin(environment, NULL, 0, &transaction) && !mdb_dbi_open(transaction, NULL, 0, &table));
    for (int number = 0; number < RECORDS; number++) {
        char name[20];
        static char letters[RECORDS * 10];
        sprintf(name, "key%04d", number * 7 % RECORDS);
        /* The longer values take overflow pages. */
        MDB_val key = text_value(name), value = {number * 10, memset(letters, 'a' + number % 26, number * 10)};
        CHECK(!mdb_put(transaction, table, &key, &value, 0));
    }
    CHECK(!mdb_txn_commit(transaction));
}

static void print_record(MDB_val key, MDB_val value) {
    printf("%.*s: %zu bytes, %08x\n", (int)key.mv_size, (char *)key.mv_data, value.mv_size,
           checksum(value.mv_data, value.mv_size));
}

static void change(void) {
    MDB_txn *transaction;
    CHECK(!mdb_txn_begin(environment, NULL, 0, &transaction));
    MDB_val key = text_value("key0007"), value = text_value("other");
    puts(mdb_strerror(mdb_put(transaction, table, &key, &value, MDB_NOOVERWRITE)));
    print_record(key, value);
    CHECK(!mdb_del(transaction, table, &key, NULL));
    puts(mdb_strerror(mdb_get(transaction, table, &key, &value)));
    CHECK(!mdb_txn_commit(transaction));
}

static void read_back(void) {
    MDB_txn *transaction;
    MDB_cursor *cursor;
    MDB_stat statistics;
    CHECK(!mdb_txn_begin(environment, NULL, MDB_RDONLY, &transaction));
    MDB_val key = text_value("key0123"), value;
    CHECK(!mdb_get(transaction, table, &key, &value));
    print_record(key, value);
    CHECK(!mdb_cursor_open(transaction, table, &cursor));
    key = text_value("key00055");
    for (MDB_cursor_op step = MDB_SET_RANGE; !mdb_cursor_get(cursor, &key, &value, step); step = MDB_NEXT)
        print_record(key, value);
    mdb_cursor_close(cursor);
    CHECK(!mdb_stat(transaction, table, &statistics));
    printf("%zu entries\n", statistics.ms_entries);
    mdb_txn_abort(transaction);
}

int main(void) {
    CHECK(!mdb_env_create(&environment) && !mdb_env_set_mapsize(environment, 16 << 20));
    CHECK(!mdb_env_open(environment, "records.mdb", MDB_NOSUBDIR | MDB_NOSYNC, 0600));
    fill();
    section("change");
    change();
    section("read");
    read_back();
    mdb_env_close(environment);
}
