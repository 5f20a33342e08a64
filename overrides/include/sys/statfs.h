#ifndef _SYS_STATFS_H
#define _SYS_STATFS_H

#include <cxgo.h>
#include <sys/types.h>

typedef struct __go_type("clinux.VolumeID") __fsid {
    int val[2];
} fsid_t;

struct __go_type("clinux.VolumeStatus") statfs {
    long f_type, f_bsize;
    fsblkcnt_t f_blocks, f_bfree, f_bavail;
    fsfilcnt_t f_files, f_ffree;
    fsid_t f_fsid;
    long f_namelen, f_frsize, f_flags, f_spare[4];
};

int statfs(__text const char *path, struct statfs *status) __go("clinux.Statfs");
int fstatfs(int fd, struct statfs *status) __go("clinux.Fstatfs");

#endif
