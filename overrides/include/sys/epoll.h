#ifndef _SYS_EPOLL_H
#define _SYS_EPOLL_H

#include <cxgo.h>
#include <stdint.h>
#include <sys/types.h>

#define EPOLL_CLOEXEC 02000000
#define EPOLL_CTL_ADD 1
#define EPOLL_CTL_DEL 2
#define EPOLL_CTL_MOD 3
#define EPOLLIN 0x001
#define EPOLLPRI 0x002
#define EPOLLOUT 0x004
#define EPOLLERR 0x008
#define EPOLLHUP 0x010
#define EPOLLRDNORM 0x040
#define EPOLLWRNORM 0x100
#define EPOLLRDHUP 0x2000
#define EPOLLEXCLUSIVE 0x10000000
#define EPOLLONESHOT 0x40000000
#define EPOLLET 0x80000000

typedef union epoll_data {
    void *ptr;
    int fd;
    uint32_t u32;
    uint64_t u64;
} epoll_data_t;

struct epoll_event {
    uint32_t events;
    epoll_data_t data;
} __attribute__((__packed__));

/* A mapped struct has no unions, so events are passed as bytes. */
int epoll_create(int size) __go("clinux.EpollCreate");
int epoll_create1(int flags) __go("clinux.EpollCreate1");
int epoll_ctl(int epoll, int operation, int fd, __kept const void *event) __go("clinux.EpollCtl");
int epoll_wait(int epoll, __kept void *events, int count, int milliseconds) __go("clinux.EpollWait");

#endif
