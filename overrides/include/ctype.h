#ifndef _CTYPE_H
#define _CTYPE_H

#include <cxgo.h>
#include <features.h>

int isalnum(int) __go("libc.Isalnum") __test("libc.IsAlnum") __role("pure");
int isalpha(int) __go("libc.Isalpha") __test("libc.IsAlpha") __role("pure");
int isblank(int) __go("libc.Isblank") __test("libc.IsBlank") __role("pure");
int iscntrl(int) __go("libc.Iscntrl") __test("libc.IsCntrl") __role("pure");
int isdigit(int) __go("libc.Isdigit") __test("libc.IsDigit") __role("pure");
int isgraph(int) __go("libc.Isgraph") __test("libc.IsGraph") __role("pure");
int islower(int) __go("libc.Islower") __test("libc.IsLower") __role("pure");
int isprint(int) __go("libc.Isprint") __test("libc.IsPrint") __role("pure");
int ispunct(int) __go("libc.Ispunct") __test("libc.IsPunct") __role("pure");
int isspace(int) __go("libc.Isspace") __test("libc.IsSpace") __role("pure");
int isupper(int) __go("libc.Isupper") __test("libc.IsUpper") __role("pure");
int isxdigit(int) __go("libc.Isxdigit") __test("libc.IsXdigit") __role("pure");
int tolower(int) __go("libc.Tolower") __role("pure");
int toupper(int) __go("libc.Toupper") __role("pure");

#ifdef __USE_POSIX
int isascii(int) __go("libc.Isascii") __role("pure");
int toascii(int) __go("libc.Toascii") __role("pure");
#define _tolower(c) tolower(c)
#define _toupper(c) toupper(c)

/* Both locales classify bytes alike. */
#define isalnum_l(c, locale) ((void)(locale), isalnum(c))
#define isalpha_l(c, locale) ((void)(locale), isalpha(c))
#define isblank_l(c, locale) ((void)(locale), isblank(c))
#define iscntrl_l(c, locale) ((void)(locale), iscntrl(c))
#define isdigit_l(c, locale) ((void)(locale), isdigit(c))
#define isgraph_l(c, locale) ((void)(locale), isgraph(c))
#define islower_l(c, locale) ((void)(locale), islower(c))
#define isprint_l(c, locale) ((void)(locale), isprint(c))
#define ispunct_l(c, locale) ((void)(locale), ispunct(c))
#define isspace_l(c, locale) ((void)(locale), isspace(c))
#define isupper_l(c, locale) ((void)(locale), isupper(c))
#define isxdigit_l(c, locale) ((void)(locale), isxdigit(c))
#define tolower_l(c, locale) ((void)(locale), tolower(c))
#define toupper_l(c, locale) ((void)(locale), toupper(c))
#endif

#endif
