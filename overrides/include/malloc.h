#ifndef _MALLOC_H
#define _MALLOC_H

#include <stdio.h>
#include <stdlib.h>

void *memalign(size_t, size_t) __go("libc.AlignedAlloc");
size_t malloc_usable_size(__kept void *) __go("libc.UsableSize");
int malloc_trim(size_t) __go("libc.Trim");

/* The allocator has no settings. */
#define M_TRIM_THRESHOLD (-1)
#define M_TOP_PAD (-2)
#define M_MMAP_THRESHOLD (-3)
#define M_MMAP_MAX (-4)
#define M_ARENA_MAX (-8)
#define mallopt(setting, value) ((void)(setting), (void)(value), 1)

#endif
