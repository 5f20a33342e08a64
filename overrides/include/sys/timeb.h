#ifndef _SYS_TIMEB_H
#define _SYS_TIMEB_H

#include <cxgo.h>
#include <cxgo/types.h>
#include <features.h>

struct __go_type("ctime.Timeb") timeb {
    time_t time;
    unsigned short millitm;
    short timezone, dstflag;
};

int ftime(struct timeb *now) __go("ctime.Ftime");

#endif
