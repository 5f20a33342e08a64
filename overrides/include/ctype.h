#ifndef _CTYPE_H
#define _CTYPE_H

#include <cxgo.h>
#include <features.h>

int isalnum(int) __go("libc.Isalnum");
int isalpha(int) __go("libc.Isalpha");
int isblank(int) __go("libc.Isblank");
int iscntrl(int) __go("libc.Iscntrl");
int isdigit(int) __go("libc.Isdigit");
int isgraph(int) __go("libc.Isgraph");
int islower(int) __go("libc.Islower");
int isprint(int) __go("libc.Isprint");
int ispunct(int) __go("libc.Ispunct");
int isspace(int) __go("libc.Isspace");
int isupper(int) __go("libc.Isupper");
int isxdigit(int) __go("libc.Isxdigit");
int tolower(int) __go("libc.Tolower");
int toupper(int) __go("libc.Toupper");

#ifdef __USE_POSIX
int isascii(int) __go("libc.Isascii");
int toascii(int) __go("libc.Toascii");
#define _tolower(c) tolower(c)
#define _toupper(c) toupper(c)
#endif

#endif
