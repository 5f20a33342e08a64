#ifndef _SYS_UTSNAME_H
#define _SYS_UTSNAME_H

#include <cxgo.h>
#include <features.h>

struct __go_type("csys.Utsname") utsname {
    char sysname[65], nodename[65], release[65], version[65], machine[65], domainname[65];
};

int uname(struct utsname *names) __go("csys.Uname");

#endif
