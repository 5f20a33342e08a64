#ifndef _LOCALE_H
#define _LOCALE_H

#include <cxgo.h>
#include <features.h>
#include <stddef.h>

#define LC_CTYPE 0
#define LC_NUMERIC 1
#define LC_TIME 2
#define LC_COLLATE 3
#define LC_MONETARY 4
#define LC_MESSAGES 5
#define LC_ALL 6
#define LC_PAPER 7
#define LC_NAME 8
#define LC_ADDRESS 9
#define LC_TELEPHONE 10
#define LC_MEASUREMENT 11
#define LC_IDENTIFICATION 12

struct __go_type("libc.Lconv") lconv {
    char *decimal_point, *thousands_sep, *grouping;
    char *int_curr_symbol, *currency_symbol, *mon_decimal_point, *mon_thousands_sep;
    char *mon_grouping, *positive_sign, *negative_sign;
    char int_frac_digits, frac_digits;
    char p_cs_precedes, p_sep_by_space, n_cs_precedes, n_sep_by_space;
    char p_sign_posn, n_sign_posn;
    char int_p_cs_precedes, int_p_sep_by_space, int_n_cs_precedes, int_n_sep_by_space;
    char int_p_sign_posn, int_n_sign_posn;
};

char *setlocale(int, __view const char *) __go("libc.Setlocale") __text;
struct lconv *localeconv(void) __go("libc.Localeconv");

#ifdef __USE_POSIX
#define LC_CTYPE_MASK 1
#define LC_NUMERIC_MASK 2
#define LC_TIME_MASK 4
#define LC_COLLATE_MASK 8
#define LC_MONETARY_MASK 16
#define LC_MESSAGES_MASK 32
#define LC_PAPER_MASK 128
#define LC_NAME_MASK 256
#define LC_ADDRESS_MASK 512
#define LC_TELEPHONE_MASK 1024
#define LC_MEASUREMENT_MASK 2048
#define LC_IDENTIFICATION_MASK 4096
#define LC_ALL_MASK 8127
#define LC_GLOBAL_LOCALE (__global_locale())

typedef struct __go_type("libc.Locale") __locale_struct *locale_t;

locale_t __global_locale(void) __go("libc.GlobalLocale");
locale_t newlocale(int, __text const char *, __kept locale_t) __go("libc.Newlocale");
locale_t duplocale(locale_t) __go("libc.Duplocale");
void freelocale(__kept locale_t) __go("libc.Freelocale");
locale_t uselocale(__kept locale_t) __go("libc.Uselocale");
#endif

#endif
