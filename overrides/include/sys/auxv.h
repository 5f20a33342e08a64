#ifndef _SYS_AUXV_H
#define _SYS_AUXV_H

#include <cxgo.h>
#include <features.h>

#define AT_PAGESZ 6
#define AT_UID 11
#define AT_EUID 12
#define AT_GID 13
#define AT_EGID 14
#define AT_HWCAP 16
#define AT_SECURE 23
#define AT_HWCAP2 26

unsigned long getauxval(unsigned long kind) __go("clinux.Getauxval");

#endif
