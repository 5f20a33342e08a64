#ifndef _CXGO_TIMEVAL_H
#define _CXGO_TIMEVAL_H

#include <cxgo.h>
#include <cxgo/types.h>

typedef long suseconds_t;

struct __go_type("ctime.Timeval") timeval {
    time_t tv_sec;
    suseconds_t tv_usec;
};

#endif
