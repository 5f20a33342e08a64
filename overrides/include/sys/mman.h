#ifndef _SYS_MMAN_H
#define _SYS_MMAN_H

#include <cxgo.h>
#include <cxgo/types.h>
#include <features.h>

#define PROT_NONE 0
#define PROT_READ 1
#define PROT_WRITE 2
#define PROT_EXEC 4
#define MAP_FILE 0
#define MAP_SHARED 0x01
#define MAP_PRIVATE 0x02
#define MAP_FIXED 0x10
#define MAP_ANONYMOUS 0x20
#define MAP_ANON MAP_ANONYMOUS
#define MAP_NORESERVE 0x4000
#define MAP_POPULATE 0x8000
#define MAP_STACK 0x20000
#define MAP_FAILED ((void *)-1)
#define MS_ASYNC 1
#define MS_INVALIDATE 2
#define MS_SYNC 4
#define MADV_NORMAL 0
#define MADV_RANDOM 1
#define MADV_SEQUENTIAL 2
#define MADV_WILLNEED 3
#define MADV_DONTNEED 4
#define MADV_FREE 8
#define MADV_HUGEPAGE 14
#define MADV_NOHUGEPAGE 15
#define MADV_DONTDUMP 16
#define POSIX_MADV_NORMAL 0
#define POSIX_MADV_RANDOM 1
#define POSIX_MADV_SEQUENTIAL 2
#define POSIX_MADV_WILLNEED 3
#define POSIX_MADV_DONTNEED 4

void *mmap(__word void *hint, size_t size, int protection, int flags, int fd, off_t offset) __go("csys.Mmap") __word;
int munmap(__kept void *start, size_t size) __go("csys.Munmap");
int mprotect(__kept void *start, size_t size, int protection) __go("csys.Mprotect");
int msync(__kept void *start, size_t size, int flags) __go("csys.Msync");
int madvise(__kept void *start, size_t size, int advice) __go("csys.Madvise");
int posix_madvise(__kept void *start, size_t size, int advice) __go("csys.PosixMadvise");
int mlock(__kept const void *start, size_t size) __go("csys.Mlock");
int munlock(__kept const void *start, size_t size) __go("csys.Munlock");
int shm_open(__text const char *name, int flags, mode_t mode) __go("csys.ShmOpen");
int shm_unlink(__text const char *name) __go("csys.ShmUnlink");

#ifdef __USE_GNU
#define MFD_CLOEXEC 1
#define MREMAP_MAYMOVE 1

int memfd_create(__text const char *name, unsigned int flags) __go("clinux.MemfdCreate");
void *mremap(__kept void *start, size_t old_size, size_t size, int flags, ...) __go("csys.Mremap") __word;
#endif

#ifdef __USE_LARGEFILE64
#define mmap64 mmap
#endif

#endif
