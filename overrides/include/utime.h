#ifndef _UTIME_H
#define _UTIME_H

#include <cxgo.h>
#include <cxgo/types.h>
#include <features.h>

struct __go_type("csys.Utimbuf") utimbuf {
    time_t actime, modtime;
};

int utime(__text const char *path, const struct utimbuf *times) __go("csys.Utime");

#endif
