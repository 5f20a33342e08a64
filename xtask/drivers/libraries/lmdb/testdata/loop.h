#include <lmdb.h>

/* Looks up the keys key0000 to key0499 and then scans the table, in one transaction a round. */
long timed_loop(MDB_env *environment, MDB_dbi table, int rounds);
