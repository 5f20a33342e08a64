#ifndef _SYS_TIME_H
#define _SYS_TIME_H

#include <features.h>
#include <sys/select.h>

#define ITIMER_REAL 0
#define ITIMER_VIRTUAL 1
#define ITIMER_PROF 2

struct timezone {
    int tz_minuteswest, tz_dsttime;
};

struct __go_type("csignal.Itimerval") itimerval {
    struct timeval it_interval, it_value;
};

int gettimeofday(struct timeval *now, __view __optional void *zone) __go("ctime.Gettimeofday");
int getitimer(int which, struct itimerval *value) __go("csignal.Getitimer");
int setitimer(int which, const struct itimerval *value, struct itimerval *old) __go("csignal.Setitimer");
int utimes(__text const char *path, const struct timeval times[2]) __go("csys.Utimes");

#ifdef __USE_MISC
int futimes(int fd, const struct timeval times[2]) __go("csys.Futimes");
int lutimes(__text const char *path, const struct timeval times[2]) __go("csys.Lutimes");

#define timerisset(t) ((t)->tv_sec || (t)->tv_usec)
#define timerclear(t) ((t)->tv_sec = (t)->tv_usec = 0)
#define timercmp(a, b, op) ((a)->tv_sec == (b)->tv_sec ? (a)->tv_usec op (b)->tv_usec : (a)->tv_sec op (b)->tv_sec)
void timeradd(const struct timeval *a, const struct timeval *b, struct timeval *sum) __go("ctime.Timeradd");
void timersub(const struct timeval *a, const struct timeval *b, struct timeval *difference) __go("ctime.Timersub");
#define timeradd timeradd
#define timersub timersub
#endif

#ifdef __USE_GNU
#define TIMEVAL_TO_TIMESPEC(from, to) ((to)->tv_sec = (from)->tv_sec, (to)->tv_nsec = (from)->tv_usec * 1000)
#define TIMESPEC_TO_TIMEVAL(to, from) ((to)->tv_sec = (from)->tv_sec, (to)->tv_usec = (from)->tv_nsec / 1000)
#endif

#endif
