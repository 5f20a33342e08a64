/* Fills and thins out two databases in nested transactions, while a reader keeps an old snapshot. */
#include <lmdb.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static MDB_env *environment;
static MDB_dbi plain, sorted;

static void must(int error) {
    if (error) {
        fprintf(stderr, "%s\n", mdb_strerror(error));
        exit(1);
    }
}

static unsigned next_random(unsigned limit) {
    static unsigned state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 8) % limit;
}

static void change(MDB_txn *transaction, unsigned percent_deleted) {
    static char filling[9000];
    char name[16];
    MDB_val key = {sprintf(name, "key%u", next_random(5000)), name};
    unsigned group = next_random(40), member = next_random(3000);
    MDB_val group_key = {sizeof group, &group}, duplicate = {sizeof member, &member};
    if (next_random(100) < percent_deleted) {
        int error = mdb_del(transaction, plain, &key, NULL);
        must(error == MDB_NOTFOUND ? 0 : error);
        error = mdb_del(transaction, sorted, &group_key, &duplicate);
        must(error == MDB_NOTFOUND ? 0 : error);
        return;
    }
    /* A few values take overflow pages. */
    MDB_val value = {next_random(next_random(50) ? 90 : sizeof filling), filling};
    memset(filling, name[3], value.mv_size);
    must(mdb_put(transaction, plain, &key, &value, 0));
    must(mdb_put(transaction, sorted, &group_key, &duplicate, 0));
}

static void summarise(MDB_txn *transaction, MDB_dbi database, MDB_cursor_op step) {
    MDB_cursor *cursor;
    MDB_val key, value;
    MDB_stat shape;
    unsigned long checksum = 0;
    must(mdb_cursor_open(transaction, database, &cursor));
    while (mdb_cursor_get(cursor, &key, &value, step) == 0) {
        for (size_t i = 0; i < key.mv_size; i++) checksum = checksum * 31 + ((char *)key.mv_data)[i];
        for (size_t i = 0; i < value.mv_size; i++) checksum = checksum * 31 + ((char *)value.mv_data)[i];
    }
    mdb_cursor_close(cursor);
    must(mdb_stat(transaction, database, &shape));
    printf("%zu entries, depth %u, %zu leaves: %lx\n", shape.ms_entries, shape.ms_depth, shape.ms_leaf_pages, checksum);
}

static void write_round(int round) {
    MDB_txn *outer, *inner;
    must(mdb_txn_begin(environment, NULL, 0, &outer));
    must(mdb_dbi_open(outer, "plain", MDB_CREATE, &plain));
    must(mdb_dbi_open(outer, "sorted", MDB_CREATE | MDB_INTEGERKEY | MDB_DUPSORT | MDB_DUPFIXED, &sorted));
    for (int i = 0; i < 3000; i++) change(outer, round * 5);
    must(mdb_txn_begin(environment, outer, 0, &inner));
    for (int i = 0; i < 1000; i++) change(inner, round * 5);
    if (round % 3)
        must(mdb_txn_commit(inner));
    else
        mdb_txn_abort(inner);
    summarise(outer, plain, MDB_NEXT);
    summarise(outer, sorted, MDB_PREV);
    must(mdb_txn_commit(outer));
}

int main(void) {
    MDB_txn *reader;
    must(mdb_env_create(&environment));
    must(mdb_env_set_mapsize(environment, 1 << 28));
    must(mdb_env_set_maxdbs(environment, 2));
    must(mdb_env_open(environment, "store", MDB_NOSYNC | MDB_NOTLS, 0644));
    write_round(0);
    must(mdb_txn_begin(environment, NULL, MDB_RDONLY, &reader));
    for (int round = 1; round < 5; round++) write_round(round);
    summarise(reader, plain, MDB_NEXT);
    mdb_txn_abort(reader);
    for (int round = 5; round < 20; round++) write_round(round);
    must(mdb_env_copy2(environment, "copy", MDB_CP_COMPACT));
    mdb_env_close(environment);
    return 0;
}
