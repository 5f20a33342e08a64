/* Only the C locales exist, so no catalogue opens and every message is the default. */
#ifndef _NL_TYPES_H
#define _NL_TYPES_H

#include <features.h>

#define NL_SETD 1
#define NL_CAT_LOCALE 1

typedef void *nl_catd;
typedef int nl_item;

#define catopen(name, flags) ((void)(name), (void)(flags), (nl_catd)-1L)
#define catgets(catalogue, set, number, message) ((void)(catalogue), (void)(set), (void)(number), (char *)(message))
#define catclose(catalogue) ((void)(catalogue), -1)

#endif
