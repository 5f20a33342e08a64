#ifndef _CXGO_MULTIBYTE_H
#define _CXGO_MULTIBYTE_H

#include <cxgo.h>

typedef unsigned int wint_t;
typedef struct __go_type("libc.MbState") {
    int __value, __progress;
} mbstate_t;

#define WEOF 0xffffffffU

#endif
