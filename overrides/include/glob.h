#ifndef _GLOB_H
#define _GLOB_H

#include <cxgo.h>
#include <features.h>
#include <stddef.h>

#define GLOB_ERR 1
#define GLOB_MARK 2
#define GLOB_NOSORT 4
#define GLOB_DOOFFS 8
#define GLOB_NOCHECK 16
#define GLOB_APPEND 32
#define GLOB_NOESCAPE 64
#define GLOB_PERIOD 128
#define GLOB_BRACE 1024
#define GLOB_NOMAGIC 2048
#define GLOB_TILDE 4096
#define GLOB_ONLYDIR 8192

#define GLOB_NOSPACE 1
#define GLOB_ABORTED 2
#define GLOB_NOMATCH 3

typedef struct __go_type("cglob.Paths") __glob {
    size_t gl_pathc;
    char **gl_pathv;
    size_t gl_offs;
    int gl_flags;
    long __reserved[5];
} glob_t;

int glob(__text const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *paths) __go("cglob.Glob");
void globfree(__receiver glob_t *paths) __go(".Free");

#endif
