/* POSIX scheduling. Go schedules the threads, so little can be changed. */
#ifndef _SCHED_H
#define _SCHED_H

#include <cxgo.h>
#include <cxgo/types.h>
#include <features.h>

#define SCHED_OTHER 0
#define SCHED_FIFO 1
#define SCHED_RR 2

struct __go_type("pthread.SchedParam") sched_param {
    int sched_priority;
};

typedef struct __go_type("pthread.CPUSet") {
    unsigned long bits[16];
} cpu_set_t;

int sched_yield(void) __go("pthread.Yield");
int sched_get_priority_min(int policy) __go("pthread.PriorityMin");
int sched_get_priority_max(int policy) __go("pthread.PriorityMax");

#ifdef _GNU_SOURCE
#define CPU_SETSIZE 1024
#define CPU_ZERO(set) ((void)(*(set) = (cpu_set_t){0}))
#define CPU_SET(cpu, set) ({ size_t __cpu = (cpu); if (__cpu < CPU_SETSIZE) (set)->bits[__cpu / 64] |= 1UL << __cpu % 64; })
#define CPU_CLR(cpu, set) ({ size_t __cpu = (cpu); if (__cpu < CPU_SETSIZE) (set)->bits[__cpu / 64] &= ~(1UL << __cpu % 64); })
#define CPU_ISSET(cpu, set) ({ size_t __cpu = (cpu); __cpu < CPU_SETSIZE && (set)->bits[__cpu / 64] >> __cpu % 64 & 1; })
#define CPU_COUNT(set) __cpu_count(set)

int __cpu_count(const cpu_set_t *) __go("pthread.CPUCount");
int sched_getaffinity(pid_t, size_t, cpu_set_t *) __go("pthread.GetAffinity");
int sched_setaffinity(pid_t, size_t, const cpu_set_t *) __go("pthread.SetAffinity") __unavailable("Go does not tie goroutines to processors");
int sched_getcpu(void) __go("pthread.GetCPU") __unavailable("Go does not tie goroutines to processors");
#endif

#endif
