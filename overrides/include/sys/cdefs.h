/* The helper macros that programs borrow from a Linux C library's headers. */
#ifndef _SYS_CDEFS_H
#define _SYS_CDEFS_H

#define __BEGIN_DECLS
#define __END_DECLS
#define __THROW
#define __THROWNL
#define __wur
#define __nonnull(parameters)
#define __attribute_malloc__
#define __attribute_pure__
#define __attribute_const__
#define __attribute_maybe_unused__ __attribute__((__unused__))
#undef __always_inline
#define __always_inline __inline __attribute__((__always_inline__))
#undef __P
#define __P(parameters) parameters
#define __CONCAT(a, b) a##b
#define __STRING(x) #x
#define __GNUC_PREREQ(major, minor) (__GNUC__ > (major) || (__GNUC__ == (major) && __GNUC_MINOR__ >= (minor)))

#endif
