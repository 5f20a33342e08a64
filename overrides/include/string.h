#ifndef _STRING_H
#define _STRING_H

#include <cxgo.h>
#include <features.h>
#include <stddef.h>

void *memcpy(__view __sized(3) void *, __view __sized(3) const void *, size_t) __go("libc.Memcpy") __into(1) __role("copy");
void *memmove(__view __sized(3) void *, __view __sized(3) const void *, size_t) __go("libc.Memmove") __into(1) __role("copy");
void *memset(__view __sized(3) void *, __byte int, size_t) __go("libc.Memset") __into(1) __role("fill");
int memcmp(__view __sized(3) const void *, __view __sized(3) const void *, size_t) __go("libc.Memcmp") __role("compare_bytes");
void *memchr(__view __sized(3) const void *, __byte int, size_t) __go("libc.Memchr") __into(1) __role("pure");

size_t strlen(__view const char *) __go("libc.Strlen") __role("length");
char *strcpy(__view char *, __view const char *) __go("libc.Strcpy") __into(1) __role("copy_text");
char *strncpy(__view __sized(3) char *, __view __sized(3) const char *, size_t) __go("libc.Strncpy") __into(1);
char *strcat(__view char *, __view const char *) __go("libc.Strcat") __into(1) __role("append_text");
char *strncat(__view char *, __view __sized(3) const char *, size_t) __go("libc.Strncat") __into(1);
int strcmp(__view const char *, __view const char *) __go("libc.Strcmp") __role("compare_text");
int strncmp(__view __sized(3) const char *, __view __sized(3) const char *, size_t) __go("libc.Strncmp") __role("pure");
int strcoll(__view const char *, __view const char *) __go("libc.Strcmp") __role("compare_text");
size_t strxfrm(__view __sized(3) char *, __view const char *, size_t) __go("libc.Strlcpy");
char *strchr(__view const char *, __byte int) __go("libc.Strchr") __into(1) __role("pure");
char *strrchr(__view const char *, __byte int) __go("libc.Strrchr") __into(1) __role("pure");
char *strstr(__view const char *, __view const char *) __go("libc.Strstr") __into(1) __role("pure");
char *strpbrk(__view const char *, __view const char *) __go("libc.Strpbrk") __into(1) __role("pure");
size_t strspn(__view const char *, __view const char *) __go("libc.Strspn") __role("pure");
size_t strcspn(__view const char *, __view const char *) __go("libc.Strcspn") __role("pure");
char *strtok(__kept char *, __view __optional const char *) __go("libc.Strtok") __role("split");
char *strerror(int) __go("libc.Strerror") __text;

#if defined __USE_POSIX || __STDC_VERSION__ > 201710L
void *memccpy(__view __sized(4) void *, __view __sized(4) const void *, int, size_t) __go("libc.Memccpy") __into(1);
char *strdup(__view const char *) __go("libc.Strdup") __role("duplicate_text");
char *strndup(__view __sized(2) const char *, size_t) __go("libc.Strndup");
#endif

#ifdef __USE_POSIX
size_t strnlen(__view __sized(2) const char *, size_t) __go("libc.Strnlen") __role("pure");
char *stpcpy(__view char *, __view const char *) __go("libc.Stpcpy") __into(1);
char *stpncpy(__view __sized(3) char *, __view __sized(3) const char *, size_t) __go("libc.Stpncpy") __into(1);
char *strtok_r(__kept char *, __view __optional const char *, char **) __go("libc.StrtokR") __role("split");
char *strsignal(int) __go("libc.Strsignal") __text;
#define strcoll_l(a, b, locale) ((void)(locale), strcoll(a, b))
#define strxfrm_l(to, from, size, locale) ((void)(locale), strxfrm(to, from, size))
#define strerror_l(code, locale) ((void)(locale), strerror(code))
#ifdef __USE_GNU
char *strerror_r(int, __kept char *, size_t) __go("libc.StrerrorGNU");
#else
int strerror_r(int, __view __sized(3) char *, size_t) __go("libc.StrerrorR");
#endif
#endif

#ifdef __USE_MISC
#include <strings.h>

char *strsep(char **, __view __optional const char *) __go("libc.Strsep");
void explicit_bzero(__view __sized(2) void *, size_t) __go("libc.Bzero");
#endif

#ifdef __USE_GNU
void *mempcpy(__view __sized(3) void *, __view __sized(3) const void *, size_t) __go("libc.Mempcpy") __into(1);
void *memrchr(__view __sized(3) const void *, int, size_t) __go("libc.Memrchr") __into(1) __role("pure");
void *rawmemchr(__view const void *, int) __go("libc.Rawmemchr") __into(1) __role("pure");
void *memmem(__view __sized(2) const void *, size_t, __view __sized(4) const void *, size_t) __go("libc.Memmem") __into(1) __role("pure");
char *strchrnul(__view const char *, __byte int) __go("libc.Strchrnul") __into(1) __role("pure");
char *strcasestr(__view const char *, __view const char *) __go("libc.Strcasestr") __into(1) __role("pure");
int strverscmp(__view const char *, __view const char *) __go("libc.Strverscmp") __role("pure");
#ifndef basename
char *basename(__view const char *) __go("libc.Basename") __into(1) __role("pure");
#endif
#define strndupa(s, limit) (__extension__({ \
    const char *__source = (s); \
    size_t __length = strnlen(__source, limit); \
    char *__copy = __builtin_alloca(__length + 1); \
    __copy[__length] = 0; \
    (char *)memcpy(__copy, __source, __length); }))
#define strdupa(s) (__extension__({ const char *__source = (s); strcpy(__builtin_alloca(strlen(__source) + 1), __source); }))
#endif

/* Programs that carry their own copies expect these to be missing. */
#ifdef __cxgo_all_declarations
size_t strlcpy(__view __sized(3) char *, __view const char *, size_t) __go("libc.Strlcpy");
size_t strlcat(__view __sized(3) char *, __view const char *, size_t) __go("libc.Strlcat");
#endif

#endif
