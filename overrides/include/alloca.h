#ifndef _ALLOCA_H
#define _ALLOCA_H

#include <cxgo.h>
#include <features.h>
#include <stddef.h>

void *alloca(size_t size) __role("stack_allocate");

#endif
