#ifndef _WCTYPE_H
#define _WCTYPE_H

#include <cxgo/multibyte.h>
#include <features.h>

typedef unsigned long wctype_t;
typedef unsigned long wctrans_t;

int iswalnum(wint_t) __go("libc.Iswalnum");
int iswalpha(wint_t) __go("libc.Iswalpha");
int iswblank(wint_t) __go("libc.Iswblank");
int iswcntrl(wint_t) __go("libc.Iswcntrl");
int iswdigit(wint_t) __go("libc.Iswdigit");
int iswgraph(wint_t) __go("libc.Iswgraph");
int iswlower(wint_t) __go("libc.Iswlower");
int iswprint(wint_t) __go("libc.Iswprint");
int iswpunct(wint_t) __go("libc.Iswpunct");
int iswspace(wint_t) __go("libc.Iswspace");
int iswupper(wint_t) __go("libc.Iswupper");
int iswxdigit(wint_t) __go("libc.Iswxdigit");
wctype_t wctype(__text const char *) __go("libc.Wctype");
int iswctype(wint_t, wctype_t) __go("libc.Iswctype");
wint_t towlower(wint_t) __go("libc.Towlower");
wint_t towupper(wint_t) __go("libc.Towupper");
wctrans_t wctrans(__text const char *) __go("libc.Wctrans");
wint_t towctrans(wint_t, wctrans_t) __go("libc.Towctrans");

#endif
