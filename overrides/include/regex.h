#ifndef _REGEX_H
#define _REGEX_H

#include <cxgo.h>
#include <sys/types.h>

#define REG_EXTENDED 1
#define REG_ICASE 2
#define REG_NEWLINE 4
#define REG_NOSUB 8
#define REG_NOTBOL 1
#define REG_NOTEOL 2
#define REG_STARTEND 4
#define RE_DUP_MAX 32767

#define REG_ENOSYS (-1)
#define REG_NOERROR 0
#define REG_NOMATCH 1
#define REG_BADPAT 2
#define REG_ECOLLATE 3
#define REG_ECTYPE 4
#define REG_EESCAPE 5
#define REG_ESUBREG 6
#define REG_EBRACK 7
#define REG_EPAREN 8
#define REG_EBRACE 9
#define REG_BADBR 10
#define REG_ERANGE 11
#define REG_ESPACE 12
#define REG_BADRPT 13
#define REG_EEND 14
#define REG_ESIZE 15
#define REG_ERPAREN 16

typedef int regoff_t;

typedef struct __go_type("cregex.Regex") re_pattern_buffer {
    long __private[6];
    size_t re_nsub;
    long __reserved;
} regex_t;

typedef struct __go_type("cregex.Match") __regmatch {
    regoff_t rm_so, rm_eo;
} regmatch_t;

int regcomp(__receiver regex_t *regex, __text const char *pattern, int flags) __go(".Compile");
int regexec(const regex_t *regex, __view const char *text, size_t count, regmatch_t matches[], int flags) __go("cregex.Execute");
size_t regerror(int code, const regex_t *regex, __view char *buffer, size_t size) __go("cregex.Describe");
void regfree(__receiver regex_t *regex) __go(".Free");

#endif
