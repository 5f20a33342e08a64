/* The types of POSIX threads, which <sys/types.h> defines too. They have glibc's sizes. */
#ifndef _CXGO_PTHREAD_TYPES_H
#define _CXGO_PTHREAD_TYPES_H

#include <cxgo.h>

typedef unsigned long pthread_t;
typedef unsigned int pthread_key_t;
typedef unsigned int pthread_once_t;
typedef int pthread_spinlock_t;

typedef struct __go_type("pthread.Mutex") { int kind; long _state[4]; } pthread_mutex_t;
typedef struct __go_type("pthread.Cond") { int clock; long _state[5]; } pthread_cond_t;
typedef struct __go_type("pthread.RWLock") { int kind; long _state[6]; } pthread_rwlock_t;
typedef struct __go_type("pthread.Barrier") { long _state[4]; } pthread_barrier_t;
typedef struct __go_type("pthread.Attr") { long _state[7]; } pthread_attr_t;
typedef struct __go_type("pthread.MutexAttr") { int _state; } pthread_mutexattr_t;
typedef struct __go_type("pthread.CondAttr") { int _state; } pthread_condattr_t;
typedef struct __go_type("pthread.RWLockAttr") { long _state; } pthread_rwlockattr_t;
typedef struct __go_type("pthread.BarrierAttr") { int _state; } pthread_barrierattr_t;

#endif
