#ifndef _TIME_H
#define _TIME_H

#include <cxgo/timespec.h>
#include <cxgo/tm.h>
#include <features.h>

#define CLOCKS_PER_SEC ((clock_t)1000000)
#define TIME_UTC 1

clock_t clock(void) __go("ctime.Clock");
time_t time(time_t *result) __go("ctime.Time");
double difftime(time_t end, time_t start) __go("ctime.Difftime") __role("pure");
int timespec_get(struct timespec *now, int base) __go("ctime.TimespecGet");
time_t mktime(struct tm *tm) __go("ctime.Mktime");
struct tm *gmtime(const time_t *t) __go("ctime.Gmtime");
struct tm *localtime(const time_t *t) __go("ctime.Localtime");
char *asctime(const struct tm *tm) __go("ctime.Asctime") __text;
char *ctime(const time_t *t) __go("ctime.Ctime") __text;
size_t strftime(__view __sized(2) char *buffer, size_t size, __text const char *format, const struct tm *tm) __go("ctime.Strftime");

#ifdef __USE_POSIX
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define CLOCK_THREAD_CPUTIME_ID 3
#define CLOCK_MONOTONIC_RAW 4
#define CLOCK_REALTIME_COARSE 5
#define CLOCK_MONOTONIC_COARSE 6
#define CLOCK_BOOTTIME 7
#define TIMER_ABSTIME 1

struct __go_type("ctime.Itimerspec") itimerspec {
    struct timespec it_interval, it_value;
};

extern char *tzname[2] __go("ctime.Tzname");

void tzset(void) __go("ctime.Tzset");
struct tm *gmtime_r(const time_t *t, struct tm *tm) __go("ctime.GmtimeR") __into(2);
struct tm *localtime_r(const time_t *t, struct tm *tm) __go("ctime.LocaltimeR") __into(2);
char *asctime_r(const struct tm *tm, __view char *buffer) __go("ctime.AsctimeR") __into(2);
char *ctime_r(const time_t *t, __view char *buffer) __go("ctime.CtimeR") __into(2);
int clock_gettime(clockid_t clock, struct timespec *now) __go("ctime.ClockGettime");
int clock_getres(clockid_t clock, struct timespec *resolution) __go("ctime.ClockGetres");
int nanosleep(const struct timespec *duration, struct timespec *remaining) __go("ctime.Nanosleep");
#define strftime_l(buffer, size, format, tm, locale) ((void)(locale), strftime(buffer, size, format, tm))
int clock_nanosleep(clockid_t clock, int flags, const struct timespec *t, struct timespec *remaining) __go("ctime.ClockNanosleep");
#endif

#if defined __USE_MISC || defined _XOPEN_SOURCE
extern long timezone __go("ctime.SecondsWest");
extern int daylight __go("ctime.Daylight");
#endif

#ifdef __USE_MISC
time_t timegm(struct tm *tm) __go("ctime.Timegm");
time_t timelocal(struct tm *tm) __go("ctime.Mktime");
#endif

#if defined _XOPEN_SOURCE || defined __USE_XOPEN
char *strptime(__view const char *s, __text const char *format, struct tm *tm) __go("ctime.Strptime") __into(1);
#endif

#endif
