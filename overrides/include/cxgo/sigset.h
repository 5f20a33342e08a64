#ifndef _CXGO_SIGSET_H
#define _CXGO_SIGSET_H

#include <cxgo.h>

typedef struct __go_type("csignal.Set") __sigset {
    unsigned long __bits[16];
} sigset_t;

#endif
