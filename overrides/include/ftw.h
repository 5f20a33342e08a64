#ifndef _FTW_H
#define _FTW_H

#include <sys/stat.h>

#define FTW_F 0
#define FTW_D 1
#define FTW_DNR 2
#define FTW_NS 3
#define FTW_SL 4
#define FTW_DP 5
#define FTW_SLN 6
#define FTW_PHYS 1
#define FTW_MOUNT 2
#define FTW_DEPTH 8

struct __go_type("cglob.Place") FTW {
    int base, level;
};

int ftw(__text const char *root, int (*visit)(const char *, const struct stat *, int), int descriptors) __go("cglob.Ftw");
int nftw(__text const char *root, int (*visit)(const char *, const struct stat *, int, struct FTW *), int descriptors, int flags) __go("cglob.Nftw");

#endif
