#ifndef _POLL_H
#define _POLL_H

#include <cxgo.h>
#include <features.h>

#define POLLIN 0x001
#define POLLPRI 0x002
#define POLLOUT 0x004
#define POLLERR 0x008
#define POLLHUP 0x010
#define POLLNVAL 0x020
#define POLLRDNORM 0x040
#define POLLRDBAND 0x080
#define POLLWRNORM 0x100
#define POLLWRBAND 0x200

typedef unsigned long nfds_t;

struct __go_type("csys.Pollfd") pollfd {
    int fd;
    short events, revents;
};

int poll(struct pollfd *fds, nfds_t count, int milliseconds) __go("csys.Poll");

#ifdef __USE_GNU
#include <cxgo/sigset.h>
#include <cxgo/timespec.h>

int ppoll(struct pollfd *fds, nfds_t count, const struct timespec *timeout, const sigset_t *mask) __go("csignal.Ppoll");
#endif

#endif
