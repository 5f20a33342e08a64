#ifndef _FNMATCH_H
#define _FNMATCH_H

#include <cxgo.h>

#define FNM_PATHNAME 1
#define FNM_FILE_NAME FNM_PATHNAME
#define FNM_NOESCAPE 2
#define FNM_PERIOD 4
#define FNM_LEADING_DIR 8
#define FNM_CASEFOLD 16
#define FNM_NOMATCH 1

int fnmatch(__text const char *pattern, __text const char *name, int flags) __go("cglob.Fnmatch");

#endif
