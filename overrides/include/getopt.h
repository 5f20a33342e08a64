#ifndef _GETOPT_H
#define _GETOPT_H

#include <cxgo/getopt.h>

#define no_argument 0
#define required_argument 1
#define optional_argument 2

struct __go_type("cgetopt.Option") option {
    const char *name;
    int has_arg;
    int *flag;
    int val;
};

int getopt_long(int argc, char *const argv[], __text const char *letters, const struct option *options, int *index) __go("cgetopt.Long");
int getopt_long_only(int argc, char *const argv[], __text const char *letters, const struct option *options, int *index) __go("cgetopt.LongOnly");

#endif
