#ifndef _SYS_STATVFS_H
#define _SYS_STATVFS_H

#include <cxgo.h>
#include <sys/types.h>

#define ST_RDONLY 1
#define ST_NOSUID 2

struct __go_type("csys.VolumeStatus") statvfs {
    unsigned long f_bsize, f_frsize;
    fsblkcnt_t f_blocks, f_bfree, f_bavail;
    fsfilcnt_t f_files, f_ffree, f_favail;
    unsigned long f_fsid, f_flag, f_namemax;
    int __reserved[6];
};

int statvfs(__text const char *path, struct statvfs *status) __go("csys.Statvfs");
int fstatvfs(int fd, struct statvfs *status) __go("csys.Fstatvfs");

#endif
