/* The gcc builtins that a prototype can describe. Every translation unit starts with them. */
#ifndef _CXGO_BUILTINS_H
#define _CXGO_BUILTINS_H

#include <cxgo.h>

int __builtin_clz(unsigned int) __go("libc.Clz32") __role("pure");
int __builtin_clzl(unsigned long) __go("libc.Clz64") __role("pure");
int __builtin_clzll(unsigned long long) __go("libc.Clz64") __role("pure");
int __builtin_ctz(unsigned int) __go("libc.Ctz32") __role("pure");
int __builtin_ctzl(unsigned long) __go("libc.Ctz64") __role("pure");
int __builtin_ctzll(unsigned long long) __go("libc.Ctz64") __role("pure");
int __builtin_clrsb(int) __go("libc.Clrsb32") __role("pure");
int __builtin_clrsbl(long) __go("libc.Clrsb64") __role("pure");
int __builtin_clrsbll(long long) __go("libc.Clrsb64") __role("pure");
int __builtin_ffs(int) __go("libc.Ffs32") __role("pure");
int __builtin_ffsl(long) __go("libc.Ffs64") __role("pure");
int __builtin_ffsll(long long) __go("libc.Ffs64") __role("pure");
int __builtin_popcount(unsigned int) __go("libc.Popcount32") __role("pure");
int __builtin_popcountl(unsigned long) __go("libc.Popcount64") __role("pure");
int __builtin_popcountll(unsigned long long) __go("libc.Popcount64") __role("pure");
int __builtin_parity(unsigned int) __go("libc.Parity32") __role("pure");
int __builtin_parityl(unsigned long) __go("libc.Parity64") __role("pure");
int __builtin_parityll(unsigned long long) __go("libc.Parity64") __role("pure");
unsigned short __builtin_bswap16(unsigned short) __go("math/bits.ReverseBytes16") __role("pure");
unsigned int __builtin_bswap32(unsigned int) __go("math/bits.ReverseBytes32") __role("pure");
unsigned long __builtin_bswap64(unsigned long) __go("math/bits.ReverseBytes64") __role("pure");
unsigned __int128 __builtin_bswap128(unsigned __int128) __go("libc.Bswap128") __role("pure");

int __builtin_signbit(double) __go("libc.Signbit") __role("pure");
int __builtin_signbitf(float) __go("libc.Signbitf") __role("pure");
int __builtin_signbitl(long double) __go("libc.Signbitl") __role("pure");
double __builtin_powi(double, int) __go("libc.Powi") __role("pure");
float __builtin_powif(float, int) __go("libc.Powif") __role("pure");
long double __builtin_powil(long double, int) __go("libc.Powil") __role("pure");

_Noreturn void __builtin_trap(void) __go("libc.Trap");
_Noreturn void __builtin_unreachable(void) __go("libc.Unreachable");
void *__builtin_frame_address(unsigned int level) __go("libc.FrameAddress") __word;
void __builtin___clear_cache(void *begin, void *end) __go("libc.ClearCache");
void __clear_cache(void *begin, void *end) __go("libc.ClearCache");

/* What a "memory" clobber becomes. */
void __cxgo_barrier(void) __go("libc.Barrier");
void __sync_synchronize(void) __go("libc.Synchronize");
void __atomic_thread_fence(int order) __go("libc.AtomicFence");
/* Signal handlers run on another goroutine, so they need a real fence too. */
void __atomic_signal_fence(int order) __go("libc.AtomicFence");

/* The fortified functions, without their checks. */
#define __builtin___memcpy_chk(d, s, n, room) __builtin_memcpy(d, s, n)
#define __builtin___memmove_chk(d, s, n, room) __builtin_memmove(d, s, n)
#define __builtin___mempcpy_chk(d, s, n, room) __builtin_mempcpy(d, s, n)
#define __builtin___memset_chk(d, c, n, room) __builtin_memset(d, c, n)
#define __builtin___strcpy_chk(d, s, room) __builtin_strcpy(d, s)
#define __builtin___stpcpy_chk(d, s, room) __builtin_stpcpy(d, s)
#define __builtin___strcat_chk(d, s, room) __builtin_strcat(d, s)
#define __builtin___strncpy_chk(d, s, n, room) __builtin_strncpy(d, s, n)
#define __builtin___stpncpy_chk(d, s, n, room) __builtin_stpncpy(d, s, n)
#define __builtin___strncat_chk(d, s, n, room) __builtin_strncat(d, s, n)
#define __builtin___sprintf_chk(d, flag, room, ...) __builtin_sprintf(d, __VA_ARGS__)
#define __builtin___vsprintf_chk(d, flag, room, ...) __builtin_vsprintf(d, __VA_ARGS__)
#define __builtin___snprintf_chk(d, n, flag, room, ...) __builtin_snprintf(d, n, __VA_ARGS__)
#define __builtin___vsnprintf_chk(d, n, flag, room, ...) __builtin_vsnprintf(d, n, __VA_ARGS__)
#define __builtin___printf_chk(flag, ...) __builtin_printf(__VA_ARGS__)
#define __builtin___vprintf_chk(flag, ...) __builtin_vprintf(__VA_ARGS__)
#define __builtin___fprintf_chk(f, flag, ...) __builtin_fprintf(f, __VA_ARGS__)
#define __builtin___vfprintf_chk(f, flag, ...) __builtin_vfprintf(f, __VA_ARGS__)

#endif
