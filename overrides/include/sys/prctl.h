#ifndef _SYS_PRCTL_H
#define _SYS_PRCTL_H

#include <cxgo.h>
#include <features.h>

#define PR_SET_NAME 15
#define PR_GET_NAME 16

int prctl(int option, ...) __go("clinux.Prctl");

#endif
