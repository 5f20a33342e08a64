#ifndef _SYS_WAIT_H
#define _SYS_WAIT_H

#include <cxgo.h>
#include <cxgo/status.h>
#include <cxgo/types.h>
#include <signal.h>

#define WAIT_ANY (-1)
#define WAIT_MYPGRP 0
#define W_EXITCODE(status, signal) ((status) << 8 | (signal))

pid_t wait(int *status) __go("cproc.Wait");
pid_t waitpid(pid_t pid, int *status, int options) __go("cproc.Waitpid");

#endif
