#ifndef _SYS_WAIT_H
#define _SYS_WAIT_H

#include <cxgo.h>
#include <cxgo/status.h>
#include <cxgo/types.h>
#include <signal.h>

pid_t wait(int *status) __go("cproc.Wait");
pid_t waitpid(pid_t pid, int *status, int options) __go("cproc.Waitpid");

#endif
