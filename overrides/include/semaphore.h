/* POSIX semaphores, within one process. */
#ifndef _SEMAPHORE_H
#define _SEMAPHORE_H

#include <cxgo.h>
#include <cxgo/timespec.h>
#include <features.h>

typedef struct __go_type("pthread.Semaphore") { long _state[4]; } sem_t;

#define SEM_FAILED ((sem_t *)0)

int sem_init(sem_t *, int shared, unsigned value) __go("pthread.SemInit");
int sem_destroy(sem_t *) __go("pthread.SemDestroy");
int sem_post(sem_t *) __go("pthread.SemPost");
int sem_wait(sem_t *) __go("pthread.SemWait");
int sem_trywait(sem_t *) __go("pthread.SemTryWait");
int sem_timedwait(sem_t *, const struct timespec *) __go("pthread.SemTimedWait");
int sem_clockwait(sem_t *, clockid_t, const struct timespec *) __go("pthread.SemClockWait");
int sem_getvalue(sem_t *, int *value) __go("pthread.SemGetValue");

sem_t *sem_open(__text const char *name, int flags, ...) __go("pthread.SemOpen") __unavailable("only the threads of this process share a named semaphore");
int sem_close(__kept sem_t *) __go("pthread.SemClose");
int sem_unlink(__text const char *name) __go("pthread.SemUnlink");

#endif
