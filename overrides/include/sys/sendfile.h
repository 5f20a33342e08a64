#ifndef _SYS_SENDFILE_H
#define _SYS_SENDFILE_H

#include <cxgo.h>
#include <sys/types.h>

ssize_t sendfile(int to, int from, off_t *offset, size_t size) __go("csys.Sendfile");

#endif
