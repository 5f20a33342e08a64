#ifndef _STRINGS_H
#define _STRINGS_H

#include <cxgo.h>
#include <features.h>
#include <stddef.h>

int strcasecmp(__view const char *, __view const char *) __go("libc.Strcasecmp");
int strncasecmp(__view const char *, __view const char *, size_t) __go("libc.Strncasecmp");
int bcmp(__view const void *, __view const void *, size_t) __go("libc.Memcmp");
void bcopy(__view const void *, __view void *, size_t) __go("libc.Bcopy");
void bzero(__view void *, size_t) __go("libc.Bzero");
int ffs(int) __go("libc.Ffs");
int ffsl(long) __go("libc.Ffsl");
int ffsll(long long) __go("libc.Ffsl");

#if defined __USE_MISC || !defined __USE_POSIX
char *index(__view const char *, int) __go("libc.Strchr") __into(1);
char *rindex(__view const char *, int) __go("libc.Strrchr") __into(1);
#endif

#endif
