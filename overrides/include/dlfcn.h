#ifndef _DLFCN_H
#define _DLFCN_H

#include <cxgo.h>
#include <features.h>

#define RTLD_LOCAL 0
#define RTLD_LAZY 1
#define RTLD_NOW 2
#define RTLD_NOLOAD 4
#define RTLD_GLOBAL 0x100
#define RTLD_NODELETE 0x1000
#define RTLD_DEFAULT ((void *)0)
#define RTLD_NEXT ((void *)-1L)

void *dlopen(__view const char *path, int flags) __go("csys.Dlopen") __unavailable("Go cannot load a C library, so it returns NULL");
void *dlsym(__word void *library, __text const char *name) __go("csys.Dlsym") __unavailable("Go cannot look up a C symbol, so it returns NULL");
int dlclose(__word void *library) __go("csys.Dlclose");
char *dlerror(void) __go("csys.Dlerror") __text;

#endif
