/* Each inclusion defines assert anew, by the state of NDEBUG (C11 7.2). */
#ifndef _ASSERT_H
#define _ASSERT_H

#include <cxgo.h>
#include <features.h>

_Noreturn void __assert_fail(__text const char *, __text const char *, unsigned int, __text const char *)
    __go("libc.AssertFail");

#if __STDC_VERSION__ >= 201112L && __STDC_VERSION__ <= 201710L
#define static_assert _Static_assert
#endif

#endif

#undef assert
#ifdef NDEBUG
#define assert(x) ((void)0)
#else
#define assert(x) ((x) ? (void)0 : __assert_fail(#x, __FILE__, __LINE__, __func__))
#endif
