#ifndef _SYS_SELECT_H
#define _SYS_SELECT_H

#include <cxgo/sigset.h>
#include <cxgo/timespec.h>
#include <cxgo/timeval.h>
#include <features.h>

#define FD_SETSIZE 1024
#define NFDBITS 64

typedef long fd_mask;
typedef struct __go_type("csys.FdSet") __fd_set {
    fd_mask fds_bits[16];
} fd_set;

void __fd_zero(__receiver fd_set *set) __go(".Zero");
void __fd_add(__receiver fd_set *set, int fd) __go(".Add");
void __fd_remove(__receiver fd_set *set, int fd) __go(".Remove");
_Bool __fd_has(__receiver const fd_set *set, int fd) __go(".Has");
#define FD_ZERO(set) __fd_zero(set)
#define FD_SET(fd, set) __fd_add(set, fd)
#define FD_CLR(fd, set) __fd_remove(set, fd)
#define FD_ISSET(fd, set) ((int)__fd_has(set, fd))

int select(int count, fd_set *reading, fd_set *writing, fd_set *urgent, struct timeval *timeout) __go("csys.Select");
int pselect(int count, fd_set *reading, fd_set *writing, fd_set *urgent, const struct timespec *timeout, const sigset_t *mask) __go("csignal.Pselect");

#endif
