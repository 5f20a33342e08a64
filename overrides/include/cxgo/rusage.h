#ifndef _CXGO_RUSAGE_H
#define _CXGO_RUSAGE_H

#include <cxgo/timeval.h>

struct __go_type("csys.Rusage") rusage {
    struct timeval ru_utime, ru_stime;
    long ru_maxrss, ru_ixrss, ru_idrss, ru_isrss, ru_minflt, ru_majflt, ru_nswap;
    long ru_inblock, ru_oublock, ru_msgsnd, ru_msgrcv, ru_nsignals, ru_nvcsw, ru_nivcsw;
};

#endif
