#ifndef _STRINGS_H
#define _STRINGS_H

#include <cxgo.h>
#include <features.h>
#include <stddef.h>

int strcasecmp(__view const char *, __view const char *) __go("libc.Strcasecmp") __role("pure");
int strncasecmp(__view __sized(3) const char *, __view __sized(3) const char *, size_t) __go("libc.Strncasecmp") __role("pure");
int bcmp(__view __sized(3) const void *, __view __sized(3) const void *, size_t) __go("libc.Memcmp") __role("compare_bytes");
void bcopy(__view __sized(3) const void *, __view __sized(3) void *, size_t) __go("libc.Bcopy");
void bzero(__view __sized(2) void *, size_t) __go("libc.Bzero");
int ffs(int) __go("libc.Ffs32") __role("pure");
int ffsl(long) __go("libc.Ffs64") __role("pure");
int ffsll(long long) __go("libc.Ffs64") __role("pure");

#ifdef __USE_POSIX
#define strcasecmp_l(a, b, locale) ((void)(locale), strcasecmp(a, b))
#define strncasecmp_l(a, b, limit, locale) ((void)(locale), strncasecmp(a, b, limit))
#endif

#if defined __USE_MISC || !defined __USE_POSIX
char *index(__view const char *, int) __go("libc.Strchr") __into(1) __role("pure");
char *rindex(__view const char *, int) __go("libc.Strrchr") __into(1) __role("pure");
#endif

#endif
