#ifndef _SYS_TIMES_H
#define _SYS_TIMES_H

#include <cxgo.h>
#include <cxgo/types.h>
#include <features.h>

struct __go_type("ctime.Tms") tms {
    clock_t tms_utime, tms_stime, tms_cutime, tms_cstime;
};

clock_t times(struct tms *used) __go("ctime.Times");

#endif
