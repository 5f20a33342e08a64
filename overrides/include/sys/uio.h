#ifndef _SYS_UIO_H
#define _SYS_UIO_H

#include <cxgo.h>
#include <sys/types.h>

#define UIO_MAXIOV 1024

struct __go_type("csys.Iovec") iovec {
    void *iov_base;
    size_t iov_len;
};

ssize_t readv(int fd, const struct iovec *parts, int count) __go("csys.Readv");
ssize_t writev(int fd, const struct iovec *parts, int count) __go("csys.Writev");
ssize_t preadv(int fd, const struct iovec *parts, int count, off_t offset) __go("csys.Preadv");
ssize_t pwritev(int fd, const struct iovec *parts, int count, off_t offset) __go("csys.Pwritev");

#endif
