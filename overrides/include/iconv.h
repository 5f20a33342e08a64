#ifndef _ICONV_H
#define _ICONV_H

#include <cxgo.h>
#include <cxgo/word.h>
#include <features.h>
#include <stddef.h>

typedef __cxgo_word iconv_t;

iconv_t iconv_open(__text const char *to, __text const char *from) __go("ciconv.Open") __word;
size_t iconv(__word iconv_t conversion, char **in, size_t *in_left, char **out, size_t *out_left) __go("ciconv.Convert");
int iconv_close(__word iconv_t conversion) __go("ciconv.Close");

#endif
