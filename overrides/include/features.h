/* Feature-test macros. The headers declare ISO C and POSIX always, and keep
   names that programs often define for themselves behind _GNU_SOURCE. */
#ifndef _FEATURES_H
#define _FEATURES_H

/* As with glibc, a program can set these itself only after its first header. */
#undef __USE_GNU
#undef __USE_LARGEFILE64
#undef __USE_MISC
#undef __USE_POSIX
#undef __USE_XOPEN

#if defined _GNU_SOURCE || defined _DEFAULT_SOURCE || defined _BSD_SOURCE || defined _SVID_SOURCE || \
    !(defined __STRICT_ANSI__ || defined _POSIX_SOURCE || defined _POSIX_C_SOURCE || defined _XOPEN_SOURCE)
#undef _DEFAULT_SOURCE
#define _DEFAULT_SOURCE 1
#undef _POSIX_SOURCE
#define _POSIX_SOURCE 1
#undef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#define __USE_MISC 1
#endif

#ifdef _GNU_SOURCE
#undef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#undef _LARGEFILE64_SOURCE
#define _LARGEFILE64_SOURCE 1
#define __USE_GNU 1
#endif

#ifdef _LARGEFILE64_SOURCE
#define __USE_LARGEFILE64 1
#endif

/* Set unless the program asked for ISO C alone. */
#if defined _POSIX_SOURCE || defined _POSIX_C_SOURCE || defined _XOPEN_SOURCE
#define __USE_POSIX 1
#endif

#define __WORDSIZE 64

#include <sys/cdefs.h>

#endif
