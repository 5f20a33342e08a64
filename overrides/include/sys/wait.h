#ifndef _SYS_WAIT_H
#define _SYS_WAIT_H

#include <cxgo.h>
#include <cxgo/status.h>
#include <cxgo/types.h>
#include <features.h>
#include <signal.h>

#define WAIT_ANY (-1)
#define WAIT_MYPGRP 0
#define W_EXITCODE(status, signal) ((status) << 8 | (signal))

pid_t wait(int *status) __go("cproc.Wait");
pid_t waitpid(pid_t pid, int *status, int options) __go("cproc.Waitpid");

#ifdef __USE_MISC
#include <cxgo/rusage.h>

pid_t wait3(int *status, int options, struct rusage *usage) __go("cproc.Wait3");
pid_t wait4(pid_t pid, int *status, int options, struct rusage *usage) __go("cproc.Wait4");
#endif

#endif
