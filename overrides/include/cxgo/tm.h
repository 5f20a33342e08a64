#ifndef _CXGO_TM_H
#define _CXGO_TM_H

#include <cxgo.h>

struct __go_type("ctime.Tm") tm {
    int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
    long tm_gmtoff;
    const char *tm_zone;
};

#endif
