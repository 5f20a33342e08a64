#ifndef _LIBGEN_H
#define _LIBGEN_H

#include <cxgo.h>
#include <features.h>

char *dirname(__kept char *path) __go("csys.Dirname") __into(1);

/* <string.h> has GNU's function of the same name. */
char *__xpg_basename(__kept char *path) __go("csys.Basename") __into(1);
#define basename __xpg_basename

#endif
