/* C11 7.17: atomics, over gcc's builtins. As with gcc, adding to an atomic pointer counts bytes. */
#ifndef _STDATOMIC_H
#define _STDATOMIC_H

#include <cxgo.h>

typedef enum {
    memory_order_relaxed = __ATOMIC_RELAXED,
    memory_order_consume = __ATOMIC_CONSUME,
    memory_order_acquire = __ATOMIC_ACQUIRE,
    memory_order_release = __ATOMIC_RELEASE,
    memory_order_acq_rel = __ATOMIC_ACQ_REL,
    memory_order_seq_cst = __ATOMIC_SEQ_CST,
} memory_order;

typedef _Atomic _Bool atomic_bool;
typedef _Atomic char atomic_char;
typedef _Atomic signed char atomic_schar;
typedef _Atomic unsigned char atomic_uchar;
typedef _Atomic short atomic_short;
typedef _Atomic unsigned short atomic_ushort;
typedef _Atomic int atomic_int;
typedef _Atomic unsigned int atomic_uint;
typedef _Atomic long atomic_long;
typedef _Atomic unsigned long atomic_ulong;
typedef _Atomic long long atomic_llong;
typedef _Atomic unsigned long long atomic_ullong;
typedef _Atomic unsigned char atomic_char8_t;
typedef _Atomic unsigned short atomic_char16_t;
typedef _Atomic unsigned int atomic_char32_t;
typedef _Atomic int atomic_wchar_t;
typedef _Atomic signed char atomic_int_least8_t;
typedef _Atomic unsigned char atomic_uint_least8_t;
typedef _Atomic short atomic_int_least16_t;
typedef _Atomic unsigned short atomic_uint_least16_t;
typedef _Atomic int atomic_int_least32_t;
typedef _Atomic unsigned int atomic_uint_least32_t;
typedef _Atomic long atomic_int_least64_t;
typedef _Atomic unsigned long atomic_uint_least64_t;
typedef _Atomic signed char atomic_int_fast8_t;
typedef _Atomic unsigned char atomic_uint_fast8_t;
typedef _Atomic long atomic_int_fast16_t;
typedef _Atomic unsigned long atomic_uint_fast16_t;
typedef _Atomic long atomic_int_fast32_t;
typedef _Atomic unsigned long atomic_uint_fast32_t;
typedef _Atomic long atomic_int_fast64_t;
typedef _Atomic unsigned long atomic_uint_fast64_t;
typedef _Atomic long atomic_intptr_t;
typedef _Atomic long atomic_ptrdiff_t;
typedef _Atomic long atomic_intmax_t;
typedef _Atomic unsigned long atomic_uintptr_t;
typedef _Atomic unsigned long atomic_size_t;
typedef _Atomic unsigned long atomic_uintmax_t;

#define ATOMIC_BOOL_LOCK_FREE 2
#define ATOMIC_CHAR_LOCK_FREE 2
#define ATOMIC_CHAR8_T_LOCK_FREE 2
#define ATOMIC_CHAR16_T_LOCK_FREE 2
#define ATOMIC_CHAR32_T_LOCK_FREE 2
#define ATOMIC_WCHAR_T_LOCK_FREE 2
#define ATOMIC_SHORT_LOCK_FREE 2
#define ATOMIC_INT_LOCK_FREE 2
#define ATOMIC_LONG_LOCK_FREE 2
#define ATOMIC_LLONG_LOCK_FREE 2
#define ATOMIC_POINTER_LOCK_FREE 2

#define ATOMIC_VAR_INIT(value) (value)
#define kill_dependency(value) (value)
#define atomic_init(p, value) atomic_store_explicit(p, value, __ATOMIC_RELAXED)
#define atomic_is_lock_free(p) ((_Bool)(sizeof *(p) <= 8 && (sizeof *(p) & (sizeof *(p) - 1)) == 0))

#define atomic_thread_fence(order) __atomic_thread_fence(order)
#define atomic_signal_fence(order) __atomic_signal_fence(order)

/* The _n builtins take a value of any type here, where gcc's take only integers and pointers. */
#define atomic_load_explicit(p, order) __atomic_load_n(p, order)
#define atomic_store_explicit(p, value, order) __atomic_store_n(p, value, order)
#define atomic_exchange_explicit(p, value, order) __atomic_exchange_n(p, value, order)
#define atomic_compare_exchange_strong_explicit(p, expected, desired, success, failure) \
    __atomic_compare_exchange_n(p, expected, desired, 0, success, failure)
#define atomic_compare_exchange_weak_explicit(p, expected, desired, success, failure) \
    __atomic_compare_exchange_n(p, expected, desired, 1, success, failure)
#define atomic_fetch_add_explicit(p, value, order) __atomic_fetch_add(p, value, order)
#define atomic_fetch_sub_explicit(p, value, order) __atomic_fetch_sub(p, value, order)
#define atomic_fetch_or_explicit(p, value, order) __atomic_fetch_or(p, value, order)
#define atomic_fetch_xor_explicit(p, value, order) __atomic_fetch_xor(p, value, order)
#define atomic_fetch_and_explicit(p, value, order) __atomic_fetch_and(p, value, order)

#define atomic_load(p) atomic_load_explicit(p, __ATOMIC_SEQ_CST)
#define atomic_store(p, value) atomic_store_explicit(p, value, __ATOMIC_SEQ_CST)
#define atomic_exchange(p, value) atomic_exchange_explicit(p, value, __ATOMIC_SEQ_CST)
#define atomic_fetch_add(p, value) atomic_fetch_add_explicit(p, value, __ATOMIC_SEQ_CST)
#define atomic_fetch_sub(p, value) atomic_fetch_sub_explicit(p, value, __ATOMIC_SEQ_CST)
#define atomic_fetch_or(p, value) atomic_fetch_or_explicit(p, value, __ATOMIC_SEQ_CST)
#define atomic_fetch_xor(p, value) atomic_fetch_xor_explicit(p, value, __ATOMIC_SEQ_CST)
#define atomic_fetch_and(p, value) atomic_fetch_and_explicit(p, value, __ATOMIC_SEQ_CST)
#define atomic_compare_exchange_strong(p, expected, desired) \
    atomic_compare_exchange_strong_explicit(p, expected, desired, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)
#define atomic_compare_exchange_weak(p, expected, desired) \
    atomic_compare_exchange_weak_explicit(p, expected, desired, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)

typedef struct {
    _Atomic _Bool is_set;
} atomic_flag;

#define ATOMIC_FLAG_INIT {0}
#define atomic_flag_test_and_set_explicit(flag, order) __atomic_exchange_n(&(flag)->is_set, 1, order)
#define atomic_flag_clear_explicit(flag, order) __atomic_store_n(&(flag)->is_set, 0, order)
#define atomic_flag_test_and_set(flag) atomic_flag_test_and_set_explicit(flag, __ATOMIC_SEQ_CST)
#define atomic_flag_clear(flag) atomic_flag_clear_explicit(flag, __ATOMIC_SEQ_CST)

#endif
