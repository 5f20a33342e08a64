#ifndef _WCTYPE_H
#define _WCTYPE_H

#include <cxgo/multibyte.h>
#include <features.h>

typedef unsigned long wctype_t;
typedef unsigned long wctrans_t;

int iswalnum(wint_t) __go("libc.Iswalnum") __role("pure");
int iswalpha(wint_t) __go("libc.Iswalpha") __role("pure");
int iswblank(wint_t) __go("libc.Iswblank") __role("pure");
int iswcntrl(wint_t) __go("libc.Iswcntrl") __role("pure");
int iswdigit(wint_t) __go("libc.Iswdigit") __role("pure");
int iswgraph(wint_t) __go("libc.Iswgraph") __role("pure");
int iswlower(wint_t) __go("libc.Iswlower") __role("pure");
int iswprint(wint_t) __go("libc.Iswprint") __role("pure");
int iswpunct(wint_t) __go("libc.Iswpunct") __role("pure");
int iswspace(wint_t) __go("libc.Iswspace") __role("pure");
int iswupper(wint_t) __go("libc.Iswupper") __role("pure");
int iswxdigit(wint_t) __go("libc.Iswxdigit") __role("pure");
wctype_t wctype(__text const char *) __go("libc.Wctype") __role("pure");
int iswctype(wint_t, wctype_t) __go("libc.Iswctype") __role("pure");
wint_t towlower(wint_t) __go("libc.Towlower") __role("pure");
wint_t towupper(wint_t) __go("libc.Towupper") __role("pure");
wctrans_t wctrans(__text const char *) __go("libc.Wctrans") __role("pure");
wint_t towctrans(wint_t, wctrans_t) __go("libc.Towctrans") __role("pure");

#endif
