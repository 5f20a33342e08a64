#ifndef _UCHAR_H
#define _UCHAR_H

#include <cxgo/multibyte.h>
#include <features.h>
#include <stddef.h>

typedef unsigned short char16_t;
typedef unsigned int char32_t;
#if __STDC_VERSION__ > 201710L
typedef unsigned char char8_t;
#endif

size_t mbrtoc16(char16_t *, __view const char *, size_t, mbstate_t *) __go("libc.Mbrtoc16");
size_t c16rtomb(__view char *, char16_t, mbstate_t *) __go("libc.C16rtomb");
size_t mbrtoc32(char32_t *, __view const char *, size_t, mbstate_t *) __go("libc.Mbrtoc32");
size_t c32rtomb(__view char *, char32_t, mbstate_t *) __go("libc.C32rtomb");

#endif
