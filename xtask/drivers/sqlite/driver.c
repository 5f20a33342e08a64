/* A front end for SQLite.
 *   sql FILE              runs standard input and prints each row
 *   bank FILE TRANSFERS   moves money between accounts on four threads, in WAL mode
 */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sqlite3.h"

enum { THREADS = 4, ACCOUNTS = 50, BUSY_MILLISECONDS = 600000 };

struct teller {
    pthread_t thread;
    const char *path;
    int number, transfers;
};

static void require(int holds, sqlite3 *db)
{
    if (!holds) {
        fprintf(stderr, "failed: %s\n", sqlite3_errmsg(db));
        exit(1);
    }
}

static int print_row(void *unused, int count, char **values, char **names)
{
    for (int i = 0; i < count; i++)
        printf("%s%c", values[i] ? values[i] : "NULL", i + 1 < count ? '|' : '\n');
    return 0;
}

static void run(sqlite3 *db, const char *sql)
{
    require(sqlite3_exec(db, sql, print_row, NULL, NULL) == SQLITE_OK, db);
}

static sqlite3 *open_database(const char *path)
{
    sqlite3 *db;
    int status = sqlite3_open(path, &db);
    require(status == SQLITE_OK, db);
    sqlite3_busy_timeout(db, BUSY_MILLISECONDS);
    return db;
}

static void *transfer(void *argument)
{
    struct teller *teller = argument;
    sqlite3 *db = open_database(teller->path);
    sqlite3_stmt *insert, *audit;
    run(db, "PRAGMA synchronous = NORMAL");
    sqlite3_prepare_v2(db, "INSERT INTO transfer VALUES (?, ?, ?, ?)", -1, &insert, NULL);
    sqlite3_prepare_v2(db, "SELECT sum(balance) FROM account", -1, &audit, NULL);
    unsigned state = teller->number + 1;
    for (int i = 0; i < teller->transfers; i++) {
        char note[2000];
        state = state * 1664525 + 1013904223;
        snprintf(note, sizeof note, "%u %*d", state, (int)(state >> 8) % 1900, i);
        sqlite3_bind_int(insert, 1, (state >> 10) % ACCOUNTS);
        sqlite3_bind_int(insert, 2, (state >> 16) % ACCOUNTS);
        sqlite3_bind_int(insert, 3, state >> 24);
        sqlite3_bind_text(insert, 4, note, -1, SQLITE_TRANSIENT);
        run(db, "BEGIN IMMEDIATE");
        require(sqlite3_step(insert) == SQLITE_DONE, db);
        sqlite3_reset(insert);
        run(db, i % 10 == 9 ? "ROLLBACK" : "COMMIT");
        /* A reader never sees half of another thread's transfer. */
        require(sqlite3_step(audit) == SQLITE_ROW && sqlite3_column_int(audit, 0) == 0, db);
        sqlite3_reset(audit);
    }
    sqlite3_finalize(insert);
    sqlite3_finalize(audit);
    require(sqlite3_close(db) == SQLITE_OK, db);
    return NULL;
}

static void bank(sqlite3 *db, const char *path, int transfers)
{
    struct teller tellers[THREADS];
    require(sqlite3_threadsafe(), db);
    run(db, "PRAGMA journal_mode = WAL;"
            "CREATE TABLE IF NOT EXISTS account (id INTEGER PRIMARY KEY, balance);"
            "CREATE TABLE IF NOT EXISTS transfer (payer, payee, amount, note);"
            "CREATE INDEX IF NOT EXISTS by_note ON transfer (note);"
            "CREATE TRIGGER IF NOT EXISTS settle AFTER INSERT ON transfer BEGIN"
            "  INSERT INTO account VALUES (new.payer, -new.amount), (new.payee, new.amount)"
            "  ON CONFLICT (id) DO UPDATE SET balance = balance + excluded.balance;"
            "END");
    for (int i = 0; i < THREADS; i++) {
        tellers[i] = (struct teller){.path = path, .number = i, .transfers = transfers};
        require(pthread_create(&tellers[i].thread, NULL, transfer, &tellers[i]) == 0, db);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(tellers[i].thread, NULL);
}

int main(int argc, char **argv)
{
    static char sql[1 << 16];
    if (argc < 3)
        return 2;
    sqlite3 *db = open_database(argv[2]);
    if (argc == 4 && strcmp(argv[1], "bank") == 0)
        bank(db, argv[2], atoi(argv[3]));
    else if (fread(sql, 1, sizeof sql - 1, stdin) > 0)
        run(db, sql);
    return sqlite3_close(db);
}
