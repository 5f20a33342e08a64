/* POSIX threads, on goroutines. See docs/threads.md. */
#ifndef _PTHREAD_H
#define _PTHREAD_H

#include <cxgo/pthread_types.h>
#include <cxgo/word.h>
#include <sched.h>
#include <time.h>

#define PTHREAD_CREATE_JOINABLE 0
#define PTHREAD_CREATE_DETACHED 1
#define PTHREAD_INHERIT_SCHED 0
#define PTHREAD_EXPLICIT_SCHED 1
#define PTHREAD_SCOPE_SYSTEM 0
#define PTHREAD_SCOPE_PROCESS 1
#define PTHREAD_PROCESS_PRIVATE 0
#define PTHREAD_PROCESS_SHARED 1
#define PTHREAD_PRIO_NONE 0
#define PTHREAD_PRIO_INHERIT 1
#define PTHREAD_PRIO_PROTECT 2
#define PTHREAD_MUTEX_NORMAL 0
#define PTHREAD_MUTEX_DEFAULT 0
#define PTHREAD_MUTEX_RECURSIVE 1
#define PTHREAD_MUTEX_ERRORCHECK 2
#define PTHREAD_MUTEX_STALLED 0
#define PTHREAD_MUTEX_ROBUST 1
#define PTHREAD_MUTEX_TIMED_NP 0
#define PTHREAD_MUTEX_FAST_NP 0
#define PTHREAD_MUTEX_RECURSIVE_NP 1
#define PTHREAD_MUTEX_ERRORCHECK_NP 2
#define PTHREAD_MUTEX_ADAPTIVE_NP 3
#define PTHREAD_RWLOCK_PREFER_READER_NP 0
#define PTHREAD_RWLOCK_PREFER_WRITER_NP 1
#define PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP 2
#define PTHREAD_CANCEL_ENABLE 0
#define PTHREAD_CANCEL_DISABLE 1
#define PTHREAD_CANCEL_DEFERRED 0
#define PTHREAD_CANCEL_ASYNCHRONOUS 1
#define PTHREAD_BARRIER_SERIAL_THREAD (-1)
#define PTHREAD_STACK_MIN 16384
#define PTHREAD_CANCELED ((void *)-1)

#define PTHREAD_ONCE_INIT 0
#define PTHREAD_MUTEX_INITIALIZER {0}
#define PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP {PTHREAD_MUTEX_RECURSIVE}
#define PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP {PTHREAD_MUTEX_ERRORCHECK}
#define PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP {PTHREAD_MUTEX_ADAPTIVE_NP}
#define PTHREAD_COND_INITIALIZER {0}
#define PTHREAD_RWLOCK_INITIALIZER {0}

int pthread_create(pthread_t *, const pthread_attr_t *, __cxgo_word (*start)(__cxgo_word), __cxgo_word argument) __go("pthread.Create") __role("spawn");
int pthread_join(pthread_t, __cxgo_word *result) __go("pthread.Join");
int pthread_tryjoin_np(pthread_t, __cxgo_word *result) __go("pthread.TryJoin");
int pthread_timedjoin_np(pthread_t, __cxgo_word *result, const struct timespec *) __go("pthread.TimedJoin");
int pthread_detach(pthread_t) __go("pthread.Detach");
int pthread_equal(pthread_t, pthread_t) __go("pthread.Equal");
int pthread_yield(void) __go("pthread.Yield");
int pthread_once(pthread_once_t *, void (*routine)(void)) __go("pthread.Once");
int pthread_atfork(void (*prepare)(void), void (*parent)(void), void (*child)(void)) __go("pthread.Atfork");
int pthread_setname_np(pthread_t, __text const char *name) __go("pthread.SetName");
int pthread_getname_np(pthread_t, __view char *name, size_t size) __go("pthread.GetName");
int pthread_getschedparam(pthread_t, int *policy, struct sched_param *) __go("pthread.GetSchedParam");
int pthread_setschedparam(pthread_t, int policy, const struct sched_param *) __go("pthread.SetSchedParam");
int pthread_getaffinity_np(pthread_t, size_t, cpu_set_t *) __go("pthread.GetThreadAffinity");
int pthread_setaffinity_np(pthread_t, size_t, const cpu_set_t *) __go("pthread.SetThreadAffinity") __unavailable("Go does not tie goroutines to processors");
int pthread_getattr_np(pthread_t, pthread_attr_t *) __go("pthread.GetAttr") __unavailable("a goroutine's stack has no fixed address");
pthread_t pthread_self(void) __go("pthread.Self");
_Noreturn void pthread_exit(__cxgo_word result) __go("pthread.Exit");

int pthread_cancel(pthread_t) __go("pthread.Cancel") __unavailable("a thread is cancelled only in pthread_testcancel, or while it waits on a condition, semaphore or join");
int pthread_setcancelstate(int state, int *old) __go("pthread.SetCancelState");
int pthread_setcanceltype(int type, int *old) __go("pthread.SetCancelType");
void pthread_testcancel(void) __go("pthread.TestCancel");
void pthread_cleanup_push(void (*routine)(__cxgo_word), __cxgo_word argument) __go("pthread.CleanupPush");
void pthread_cleanup_pop(int execute) __go("pthread.CleanupPop");

int pthread_key_create(pthread_key_t *, void (*destructor)(__cxgo_word)) __go("pthread.KeyCreate");
int pthread_key_delete(pthread_key_t) __go("pthread.KeyDelete");
int pthread_setspecific(pthread_key_t, __cxgo_word value) __go("pthread.SetSpecific");
__cxgo_word pthread_getspecific(pthread_key_t) __go("pthread.GetSpecific");

int pthread_mutex_init(pthread_mutex_t *, const pthread_mutexattr_t *) __go("pthread.MutexInit");
int pthread_mutex_destroy(pthread_mutex_t *) __go("pthread.MutexDestroy");
int pthread_mutex_lock(pthread_mutex_t *) __go("pthread.MutexLock");
int pthread_mutex_trylock(pthread_mutex_t *) __go("pthread.MutexTryLock");
int pthread_mutex_timedlock(pthread_mutex_t *, const struct timespec *) __go("pthread.MutexTimedLock");
int pthread_mutex_clocklock(pthread_mutex_t *, clockid_t, const struct timespec *) __go("pthread.MutexClockLock");
int pthread_mutex_unlock(pthread_mutex_t *) __go("pthread.MutexUnlock");
int pthread_mutex_consistent(pthread_mutex_t *) __go("pthread.MutexConsistent");

int pthread_cond_init(pthread_cond_t *, const pthread_condattr_t *) __go("pthread.CondInit");
int pthread_cond_destroy(pthread_cond_t *) __go("pthread.CondDestroy");
int pthread_cond_signal(pthread_cond_t *) __go("pthread.CondSignal");
int pthread_cond_broadcast(pthread_cond_t *) __go("pthread.CondBroadcast");
int pthread_cond_wait(pthread_cond_t *, pthread_mutex_t *) __go("pthread.CondWait");
int pthread_cond_timedwait(pthread_cond_t *, pthread_mutex_t *, const struct timespec *) __go("pthread.CondTimedWait");
int pthread_cond_clockwait(pthread_cond_t *, pthread_mutex_t *, clockid_t, const struct timespec *) __go("pthread.CondClockWait");

int pthread_rwlock_init(pthread_rwlock_t *, const pthread_rwlockattr_t *) __go("pthread.RWLockInit");
int pthread_rwlock_destroy(pthread_rwlock_t *) __go("pthread.RWLockDestroy");
int pthread_rwlock_rdlock(pthread_rwlock_t *) __go("pthread.ReadLock");
int pthread_rwlock_tryrdlock(pthread_rwlock_t *) __go("pthread.TryReadLock");
int pthread_rwlock_timedrdlock(pthread_rwlock_t *, const struct timespec *) __go("pthread.TimedReadLock");
int pthread_rwlock_clockrdlock(pthread_rwlock_t *, clockid_t, const struct timespec *) __go("pthread.ClockReadLock");
int pthread_rwlock_wrlock(pthread_rwlock_t *) __go("pthread.WriteLock");
int pthread_rwlock_trywrlock(pthread_rwlock_t *) __go("pthread.TryWriteLock");
int pthread_rwlock_timedwrlock(pthread_rwlock_t *, const struct timespec *) __go("pthread.TimedWriteLock");
int pthread_rwlock_clockwrlock(pthread_rwlock_t *, clockid_t, const struct timespec *) __go("pthread.ClockWriteLock");
int pthread_rwlock_unlock(pthread_rwlock_t *) __go("pthread.RWUnlock");

int pthread_spin_init(volatile pthread_spinlock_t *, int shared) __go("pthread.SpinInit");
int pthread_spin_destroy(volatile pthread_spinlock_t *) __go("pthread.SpinDestroy");
int pthread_spin_lock(volatile pthread_spinlock_t *) __go("pthread.SpinLock");
int pthread_spin_trylock(volatile pthread_spinlock_t *) __go("pthread.SpinTryLock");
int pthread_spin_unlock(volatile pthread_spinlock_t *) __go("pthread.SpinUnlock");

int pthread_barrier_init(pthread_barrier_t *, const pthread_barrierattr_t *, unsigned count) __go("pthread.BarrierInit");
int pthread_barrier_destroy(pthread_barrier_t *) __go("pthread.BarrierDestroy");
int pthread_barrier_wait(pthread_barrier_t *) __go("pthread.BarrierWait");

int pthread_attr_init(pthread_attr_t *) __go("pthread.AttrInit");
int pthread_attr_destroy(pthread_attr_t *) __go("pthread.AttrDestroy");
int pthread_attr_getdetachstate(const pthread_attr_t *, int *) __go("pthread.AttrGetDetachState");
int pthread_attr_setdetachstate(pthread_attr_t *, int) __go("pthread.AttrSetDetachState");
int pthread_attr_getinheritsched(const pthread_attr_t *, int *) __go("pthread.AttrGetInheritSched");
int pthread_attr_setinheritsched(pthread_attr_t *, int) __go("pthread.AttrSetInheritSched");
int pthread_attr_getschedpolicy(const pthread_attr_t *, int *) __go("pthread.AttrGetSchedPolicy");
int pthread_attr_setschedpolicy(pthread_attr_t *, int) __go("pthread.AttrSetSchedPolicy");
int pthread_attr_getscope(const pthread_attr_t *, int *) __go("pthread.AttrGetScope");
int pthread_attr_setscope(pthread_attr_t *, int) __go("pthread.AttrSetScope");
int pthread_attr_getstacksize(const pthread_attr_t *, size_t *) __go("pthread.AttrGetStackSize");
int pthread_attr_setstacksize(pthread_attr_t *, size_t) __go("pthread.AttrSetStackSize");
int pthread_attr_getguardsize(const pthread_attr_t *, size_t *) __go("pthread.AttrGetGuardSize");
int pthread_attr_setguardsize(pthread_attr_t *, size_t) __go("pthread.AttrSetGuardSize");
int pthread_attr_getstack(const pthread_attr_t *, __cxgo_word *, size_t *) __go("pthread.AttrGetStack");
int pthread_attr_setstack(pthread_attr_t *, __cxgo_word, size_t) __go("pthread.AttrSetStack");
int pthread_attr_getschedparam(const pthread_attr_t *, struct sched_param *) __go("pthread.AttrGetSchedParam");
int pthread_attr_setschedparam(pthread_attr_t *, const struct sched_param *) __go("pthread.AttrSetSchedParam");

int pthread_mutexattr_init(pthread_mutexattr_t *) __go("pthread.MutexAttrInit");
int pthread_mutexattr_destroy(pthread_mutexattr_t *) __go("pthread.MutexAttrDestroy");
int pthread_mutexattr_gettype(const pthread_mutexattr_t *, int *) __go("pthread.MutexAttrGetType");
int pthread_mutexattr_settype(pthread_mutexattr_t *, int) __go("pthread.MutexAttrSetType");
int pthread_mutexattr_getpshared(const pthread_mutexattr_t *, int *) __go("pthread.MutexAttrGetShared");
int pthread_mutexattr_setpshared(pthread_mutexattr_t *, int) __go("pthread.MutexAttrSetShared");
int pthread_mutexattr_getprotocol(const pthread_mutexattr_t *, int *) __go("pthread.MutexAttrGetProtocol");
int pthread_mutexattr_setprotocol(pthread_mutexattr_t *, int) __go("pthread.MutexAttrSetProtocol");
int pthread_mutexattr_getrobust(const pthread_mutexattr_t *, int *) __go("pthread.MutexAttrGetRobust");
int pthread_mutexattr_setrobust(pthread_mutexattr_t *, int) __go("pthread.MutexAttrSetRobust");

int pthread_condattr_init(pthread_condattr_t *) __go("pthread.CondAttrInit");
int pthread_condattr_destroy(pthread_condattr_t *) __go("pthread.CondAttrDestroy");
int pthread_condattr_getclock(const pthread_condattr_t *, int *) __go("pthread.CondAttrGetClock");
int pthread_condattr_setclock(pthread_condattr_t *, int) __go("pthread.CondAttrSetClock");
int pthread_condattr_getpshared(const pthread_condattr_t *, int *) __go("pthread.CondAttrGetShared");
int pthread_condattr_setpshared(pthread_condattr_t *, int) __go("pthread.CondAttrSetShared");

int pthread_rwlockattr_init(pthread_rwlockattr_t *) __go("pthread.RWLockAttrInit");
int pthread_rwlockattr_destroy(pthread_rwlockattr_t *) __go("pthread.RWLockAttrDestroy");
int pthread_rwlockattr_getkind_np(const pthread_rwlockattr_t *, int *) __go("pthread.RWLockAttrGetKind");
int pthread_rwlockattr_setkind_np(pthread_rwlockattr_t *, int) __go("pthread.RWLockAttrSetKind");
int pthread_rwlockattr_getpshared(const pthread_rwlockattr_t *, int *) __go("pthread.RWLockAttrGetShared");
int pthread_rwlockattr_setpshared(pthread_rwlockattr_t *, int) __go("pthread.RWLockAttrSetShared");

int pthread_barrierattr_init(pthread_barrierattr_t *) __go("pthread.BarrierAttrInit");
int pthread_barrierattr_destroy(pthread_barrierattr_t *) __go("pthread.BarrierAttrDestroy");
int pthread_barrierattr_getpshared(const pthread_barrierattr_t *, int *) __go("pthread.BarrierAttrGetShared");
int pthread_barrierattr_setpshared(pthread_barrierattr_t *, int) __go("pthread.BarrierAttrSetShared");

#endif
