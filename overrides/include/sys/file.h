#ifndef _SYS_FILE_H
#define _SYS_FILE_H

#include <fcntl.h>

int flock(int fd, int operation) __go("csys.Flock");

#endif
