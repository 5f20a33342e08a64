#ifndef _CXGO_TIMESPEC_H
#define _CXGO_TIMESPEC_H

#include <cxgo.h>
#include <cxgo/types.h>

struct __go_type("ctime.Timespec") timespec {
    time_t tv_sec;
    long tv_nsec;
};

#endif
