/* C11 7.26: threads, on goroutines. See docs/threads.md. */
#ifndef _THREADS_H
#define _THREADS_H

#include <cxgo/pthread_types.h>
#include <cxgo/word.h>
#include <time.h>

#if __STDC_VERSION__ <= 201710L
#define thread_local _Thread_local
#endif
#define ONCE_FLAG_INIT 0
#define TSS_DTOR_ITERATIONS 4

enum { thrd_success, thrd_busy, thrd_error, thrd_nomem, thrd_timedout };
enum { mtx_plain, mtx_recursive, mtx_timed };

typedef pthread_t thrd_t;
typedef pthread_key_t tss_t;
typedef pthread_once_t once_flag;
typedef pthread_mutex_t mtx_t;
typedef pthread_cond_t cnd_t;
typedef int (*thrd_start_t)(__cxgo_word);
typedef void (*tss_dtor_t)(__cxgo_word);

int thrd_create(thrd_t *, thrd_start_t, __cxgo_word argument) __go("pthread.ThrdCreate") __role("spawn");
int thrd_join(thrd_t, int *result) __go("pthread.ThrdJoin");
int thrd_detach(thrd_t) __go("pthread.ThrdDetach");
int thrd_equal(thrd_t, thrd_t) __go("pthread.Equal");
int thrd_sleep(const struct timespec *, struct timespec *remaining) __go("pthread.ThrdSleep");
thrd_t thrd_current(void) __go("pthread.Self");
void thrd_yield(void) __go("pthread.ThrdYield");
_Noreturn void thrd_exit(int result) __go("pthread.ThrdExit");
void call_once(once_flag *, void (*routine)(void)) __go("pthread.CallOnce");

int mtx_init(mtx_t *, int type) __go("pthread.MtxInit");
int mtx_lock(mtx_t *) __go("pthread.MtxLock");
int mtx_trylock(mtx_t *) __go("pthread.MtxTryLock");
int mtx_timedlock(mtx_t *, const struct timespec *) __go("pthread.MtxTimedLock");
int mtx_unlock(mtx_t *) __go("pthread.MtxUnlock");
void mtx_destroy(mtx_t *) __go("pthread.MtxDestroy");

int cnd_init(cnd_t *) __go("pthread.CndInit");
int cnd_signal(cnd_t *) __go("pthread.CondSignal");
int cnd_broadcast(cnd_t *) __go("pthread.CondBroadcast");
int cnd_wait(cnd_t *, mtx_t *) __go("pthread.CndWait");
int cnd_timedwait(cnd_t *, mtx_t *, const struct timespec *) __go("pthread.CndTimedWait");
void cnd_destroy(cnd_t *) __go("pthread.CndDestroy");

int tss_create(tss_t *, tss_dtor_t) __go("pthread.TssCreate");
int tss_set(tss_t, __cxgo_word value) __go("pthread.TssSet");
__cxgo_word tss_get(tss_t) __go("pthread.GetSpecific");
void tss_delete(tss_t) __go("pthread.TssDelete");

#endif
