#ifndef _SYS_EVENTFD_H
#define _SYS_EVENTFD_H

#include <cxgo.h>
#include <stdint.h>

#define EFD_SEMAPHORE 1
#define EFD_NONBLOCK 04000
#define EFD_CLOEXEC 02000000

typedef uint64_t eventfd_t;

int eventfd(unsigned int count, int flags) __go("clinux.Eventfd");
int eventfd_read(int fd, eventfd_t *value) __go("clinux.EventfdRead");
int eventfd_write(int fd, eventfd_t value) __go("clinux.EventfdWrite");

#endif
