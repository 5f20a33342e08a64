#ifndef _LIBINTL_H
#define _LIBINTL_H

#include <features.h>

/* Only the C locales exist, so every message is its own translation. */
#define gettext(message) ((char *)(message))
#define dgettext(domain, message) ((void)(domain), gettext(message))
#define dcgettext(domain, message, category) ((void)(category), dgettext(domain, message))
#define ngettext(one, many, count) gettext((count) == 1 ? (one) : (many))
#define dngettext(domain, one, many, count) ((void)(domain), ngettext(one, many, count))
#define dcngettext(domain, one, many, count, category) ((void)(category), dngettext(domain, one, many, count))
#define textdomain(domain) ((char *)(domain))
#define bindtextdomain(domain, directory) ((void)(domain), (char *)(directory))
#define bind_textdomain_codeset(domain, codeset) ((void)(domain), (char *)(codeset))

#endif
