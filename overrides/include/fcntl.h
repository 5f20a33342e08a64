#ifndef _FCNTL_H
#define _FCNTL_H

#include <cxgo.h>
#include <cxgo/modes.h>
#include <sys/types.h>

#define O_RDONLY 0
#define O_WRONLY 1
#define O_RDWR 2
#define O_ACCMODE 3
#define O_CREAT 0100
#define O_EXCL 0200
#define O_NOCTTY 0400
#define O_TRUNC 01000
#define O_APPEND 02000
#define O_NONBLOCK 04000
#define O_NDELAY O_NONBLOCK
#define O_DSYNC 010000
#define O_DIRECTORY 0200000
#define O_NOFOLLOW 0400000
#define O_CLOEXEC 02000000
#define O_SYNC 04010000
#define O_RSYNC O_SYNC
#define O_FSYNC O_SYNC

#define F_DUPFD 0
#define F_GETFD 1
#define F_SETFD 2
#define F_GETFL 3
#define F_SETFL 4
#define F_GETLK 5
#define F_SETLK 6
#define F_SETLKW 7
#define F_DUPFD_CLOEXEC 1030
#define FD_CLOEXEC 1
#define F_RDLCK 0
#define F_WRLCK 1
#define F_UNLCK 2
#define LOCK_SH 1
#define LOCK_EX 2
#define LOCK_NB 4
#define LOCK_UN 8

#define AT_FDCWD (-100)
#define AT_SYMLINK_NOFOLLOW 0x100
#define AT_REMOVEDIR 0x200
#define AT_EACCESS 0x200
#define AT_SYMLINK_FOLLOW 0x400

#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4

#define POSIX_FADV_NORMAL 0
#define POSIX_FADV_RANDOM 1
#define POSIX_FADV_SEQUENTIAL 2
#define POSIX_FADV_WILLNEED 3
#define POSIX_FADV_DONTNEED 4
#define POSIX_FADV_NOREUSE 5

struct __go_type("csys.RecordLock") flock {
    short l_type, l_whence;
    off_t l_start, l_len;
    pid_t l_pid;
};

int open(__text const char *path, int flags, ...) __go("csys.Open");
int openat(int directory, __text const char *path, int flags, ...) __go("csys.Openat");
int creat(__text const char *path, mode_t mode) __go("csys.Creat");
int fcntl(int fd, int command, ...) __go("csys.Fcntl");
int posix_fadvise(int fd, off_t offset, off_t size, int advice) __go("csys.PosixFadvise");
int posix_fallocate(int fd, off_t offset, off_t size) __go("csys.PosixFallocate");

#ifdef __USE_MISC
#define FNDELAY O_NONBLOCK
#define FNONBLOCK O_NONBLOCK
#endif

#ifdef __USE_GNU
#define FALLOC_FL_KEEP_SIZE 1
#define FALLOC_FL_PUNCH_HOLE 2
int fallocate(int fd, int mode, off_t offset, off_t size) __go("clinux.Fallocate");
#endif

#ifdef __USE_LARGEFILE64
#define O_LARGEFILE 0
#define open64 open
#define openat64 openat
#define creat64 creat
#endif

#endif
