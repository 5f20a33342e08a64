#ifndef _SYS_RESOURCE_H
#define _SYS_RESOURCE_H

#include <cxgo/rusage.h>
#include <features.h>

#define RUSAGE_SELF 0
#define RUSAGE_CHILDREN (-1)
#define RLIMIT_CPU 0
#define RLIMIT_FSIZE 1
#define RLIMIT_DATA 2
#define RLIMIT_STACK 3
#define RLIMIT_CORE 4
#define RLIMIT_RSS 5
#define RLIMIT_NPROC 6
#define RLIMIT_NOFILE 7
#define RLIMIT_MEMLOCK 8
#define RLIMIT_AS 9
#define RLIM_INFINITY (~0UL)
#define PRIO_PROCESS 0
#define PRIO_PGRP 1
#define PRIO_USER 2
#define PRIO_MIN (-20)
#define PRIO_MAX 20

typedef unsigned long rlim_t;
typedef unsigned int id_t;

struct __go_type("csys.Rlimit") rlimit {
    rlim_t rlim_cur, rlim_max;
};

int getrusage(int who, struct rusage *usage) __go("csys.Getrusage");
int getrlimit(int resource, struct rlimit *limit) __go("csys.Getrlimit");
int setrlimit(int resource, const struct rlimit *limit) __go("csys.Setrlimit");
int getpriority(int which, id_t who) __go("csys.Getpriority");
int setpriority(int which, id_t who, int priority) __go("csys.Setpriority");

#endif
