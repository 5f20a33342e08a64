#ifndef _SYS_TIMERFD_H
#define _SYS_TIMERFD_H

#include <time.h>

#define TFD_TIMER_ABSTIME 1
#define TFD_NONBLOCK 04000
#define TFD_CLOEXEC 02000000

int timerfd_create(clockid_t clock, int flags) __go("clinux.TimerfdCreate");
int timerfd_settime(int fd, int flags, const struct itimerspec *value, struct itimerspec *old) __go("clinux.TimerfdSettime");
int timerfd_gettime(int fd, struct itimerspec *value) __go("clinux.TimerfdGettime");

#endif
