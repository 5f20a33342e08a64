#ifndef _WCHAR_H
#define _WCHAR_H

#include <cxgo/file.h>
#include <cxgo/multibyte.h>
#include <features.h>
#include <stddef.h>

#define WCHAR_MIN (-2147483647 - 1)
#define WCHAR_MAX 2147483647

#include <cxgo/tm.h>
size_t wcsftime(wchar_t *, size_t, const wchar_t *, const struct tm *) __go("ctime.Wcsftime");

size_t wcslen(const wchar_t *) __go("libc.Wcslen") __role("pure");
wchar_t *wcscpy(wchar_t *, const wchar_t *) __go("libc.Wcscpy") __into(1);
wchar_t *wcsncpy(wchar_t *, const wchar_t *, size_t) __go("libc.Wcsncpy") __into(1);
wchar_t *wcscat(wchar_t *, const wchar_t *) __go("libc.Wcscat") __into(1);
wchar_t *wcsncat(wchar_t *, const wchar_t *, size_t) __go("libc.Wcsncat") __into(1);
int wcscmp(const wchar_t *, const wchar_t *) __go("libc.Wcscmp") __role("pure");
int wcsncmp(const wchar_t *, const wchar_t *, size_t) __go("libc.Wcsncmp") __role("pure");
int wcscoll(const wchar_t *, const wchar_t *) __go("libc.Wcscmp") __role("pure");
size_t wcsxfrm(wchar_t *, const wchar_t *, size_t) __go("libc.Wcsxfrm");
wchar_t *wcschr(const wchar_t *, wchar_t) __go("libc.Wcschr") __into(1) __role("pure");
wchar_t *wcsrchr(const wchar_t *, wchar_t) __go("libc.Wcsrchr") __into(1) __role("pure");
wchar_t *wcsstr(const wchar_t *, const wchar_t *) __go("libc.Wcsstr") __into(1) __role("pure");
wchar_t *wcspbrk(const wchar_t *, const wchar_t *) __go("libc.Wcspbrk") __into(1) __role("pure");
size_t wcsspn(const wchar_t *, const wchar_t *) __go("libc.Wcsspn") __role("pure");
size_t wcscspn(const wchar_t *, const wchar_t *) __go("libc.Wcscspn") __role("pure");
wchar_t *wcstok(__kept wchar_t *, const wchar_t *, wchar_t **) __go("libc.Wcstok");
wchar_t *wmemcpy(wchar_t *, const wchar_t *, size_t) __go("libc.Wmemmove") __into(1);
wchar_t *wmemmove(wchar_t *, const wchar_t *, size_t) __go("libc.Wmemmove") __into(1);
wchar_t *wmemset(wchar_t *, wchar_t, size_t) __go("libc.Wmemset") __into(1);
int wmemcmp(const wchar_t *, const wchar_t *, size_t) __go("libc.Wmemcmp") __role("pure");
wchar_t *wmemchr(const wchar_t *, wchar_t, size_t) __go("libc.Wmemchr") __into(1) __role("pure");

long wcstol(const wchar_t *, __into(1) wchar_t **, int) __go("libc.Wcstol");
long long wcstoll(const wchar_t *, __into(1) wchar_t **, int) __go("libc.Wcstol");
unsigned long wcstoul(const wchar_t *, __into(1) wchar_t **, int) __go("libc.Wcstoul");
unsigned long long wcstoull(const wchar_t *, __into(1) wchar_t **, int) __go("libc.Wcstoul");
float wcstof(const wchar_t *, __into(1) wchar_t **) __go("libc.Wcstof");
double wcstod(const wchar_t *, __into(1) wchar_t **) __go("libc.Wcstod");
long double wcstold(const wchar_t *, __into(1) wchar_t **) __go("libc.Wcstold");

wint_t btowc(int) __go("libc.Btowc") __role("pure");
int wctob(wint_t) __go("libc.Wctob") __role("pure");
int mbsinit(const mbstate_t *) __go("libc.Mbsinit") __role("pure");
size_t mbrlen(__view __sized(2) const char *, size_t, mbstate_t *) __go("libc.Mbrlen");
size_t mbrtowc(wchar_t *, __view __sized(3) const char *, size_t, mbstate_t *) __go("libc.Mbrtowc");
size_t wcrtomb(__view char *, wchar_t, mbstate_t *) __go("libc.Wcrtomb");
size_t mbsrtowcs(wchar_t *, const char **, size_t, mbstate_t *) __go("libc.Mbsrtowcs");
size_t wcsrtombs(__view char *, const wchar_t **, size_t, mbstate_t *) __go("libc.Wcsrtombs");

int fwide(__receiver FILE *, int) __go(".Orient");
wint_t fgetwc(__receiver FILE *) __go(".Getwc");
wint_t getwc(__receiver FILE *) __go(".Getwc");
wint_t getwchar(void) __go("stdio.Getwchar");
wint_t ungetwc(wint_t, __receiver FILE *) __go(".Ungetwc");
wint_t fputwc(wchar_t, __receiver FILE *) __go(".Putwc");
wint_t putwc(wchar_t, __receiver FILE *) __go(".Putwc");
wint_t putwchar(wchar_t) __go("stdio.Putwchar");
wchar_t *fgetws(wchar_t *, int, __receiver FILE *) __go(".Getws") __into(1);
int fputws(const wchar_t *, __receiver FILE *) __go(".Putws");

int wprintf(const wchar_t *, ...) __go("stdio.Wprintf") __prints;
int fwprintf(FILE *, const wchar_t *, ...) __go("stdio.Fwprintf") __prints;
int swprintf(wchar_t *, size_t, const wchar_t *, ...) __go("stdio.Swprintf") __prints;
int vwprintf(const wchar_t *, __builtin_va_list) __go("stdio.Vwprintf") __prints;
int vfwprintf(FILE *, const wchar_t *, __builtin_va_list) __go("stdio.Vfwprintf") __prints;
int vswprintf(wchar_t *, size_t, const wchar_t *, __builtin_va_list) __go("stdio.Vswprintf") __prints;
int wscanf(const wchar_t *, ...) __go("stdio.Wscanf");
int fwscanf(FILE *, const wchar_t *, ...) __go("stdio.Fwscanf");
int swscanf(const wchar_t *, const wchar_t *, ...) __go("stdio.Swscanf");
int vwscanf(const wchar_t *, __builtin_va_list) __go("stdio.Vwscanf");
int vfwscanf(FILE *, const wchar_t *, __builtin_va_list) __go("stdio.Vfwscanf");
int vswscanf(const wchar_t *, const wchar_t *, __builtin_va_list) __go("stdio.Vswscanf");

#ifdef __USE_POSIX
size_t wcsnlen(const wchar_t *, size_t) __go("libc.Wcsnlen") __role("pure");
wchar_t *wcsdup(const wchar_t *) __go("libc.Wcsdup");
wchar_t *wcpcpy(wchar_t *, const wchar_t *) __go("libc.Wcpcpy") __into(1);
wchar_t *wcpncpy(wchar_t *, const wchar_t *, size_t) __go("libc.Wcpncpy") __into(1);
int wcscasecmp(const wchar_t *, const wchar_t *) __go("libc.Wcscasecmp") __role("pure");
int wcsncasecmp(const wchar_t *, const wchar_t *, size_t) __go("libc.Wcsncasecmp") __role("pure");
size_t mbsnrtowcs(wchar_t *, const char **, size_t, size_t, mbstate_t *) __go("libc.Mbsnrtowcs");
size_t wcsnrtombs(__view char *, const wchar_t **, size_t, size_t, mbstate_t *) __go("libc.Wcsnrtombs");
int wcwidth(wchar_t) __go("libc.Wcwidth") __role("pure");
int wcswidth(const wchar_t *, size_t) __go("libc.Wcswidth") __role("pure");
#endif

#ifdef __USE_GNU
wchar_t *wmempcpy(wchar_t *, const wchar_t *, size_t) __go("libc.Wmempcpy") __into(1);
#endif

#endif
