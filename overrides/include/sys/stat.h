#ifndef _SYS_STAT_H
#define _SYS_STAT_H

#include <cxgo/modes.h>
#include <cxgo/timespec.h>
#include <sys/types.h>

#define S_ISFIFO(mode) (((mode) & S_IFMT) == S_IFIFO)
#define S_ISCHR(mode) (((mode) & S_IFMT) == S_IFCHR)
#define S_ISDIR(mode) (((mode) & S_IFMT) == S_IFDIR)
#define S_ISBLK(mode) (((mode) & S_IFMT) == S_IFBLK)
#define S_ISREG(mode) (((mode) & S_IFMT) == S_IFREG)
#define S_ISLNK(mode) (((mode) & S_IFMT) == S_IFLNK)
#define S_ISSOCK(mode) (((mode) & S_IFMT) == S_IFSOCK)
#define S_IREAD S_IRUSR
#define S_IWRITE S_IWUSR
#define S_IEXEC S_IXUSR
#define ACCESSPERMS 0777
#define ALLPERMS 07777
#define DEFFILEMODE 0666
#define S_BLKSIZE 512

struct __go_type("csys.FileStatus") stat {
    dev_t st_dev;
    ino_t st_ino;
    nlink_t st_nlink;
    mode_t st_mode;
    uid_t st_uid;
    gid_t st_gid;
    dev_t st_rdev;
    off_t st_size;
    blksize_t st_blksize;
    blkcnt_t st_blocks;
    struct timespec st_atim, st_mtim, st_ctim;
    long __reserved[3];
};
#define st_atime st_atim.tv_sec
#define st_mtime st_mtim.tv_sec
#define st_ctime st_ctim.tv_sec

int stat(__text const char *path, struct stat *status) __go("csys.Stat");
int lstat(__text const char *path, struct stat *status) __go("csys.Lstat");
int fstat(int fd, struct stat *status) __go("csys.Fstat");
int fstatat(int directory, __text const char *path, struct stat *status, int flags) __go("csys.Fstatat");
int chmod(__text const char *path, mode_t mode) __go("csys.Chmod");
int fchmod(int fd, mode_t mode) __go("csys.Fchmod");
int fchmodat(int directory, __text const char *path, mode_t mode, int flags) __go("csys.Fchmodat");
int mkdir(__text const char *path, mode_t mode) __go("csys.Mkdir");
int mkdirat(int directory, __text const char *path, mode_t mode) __go("csys.Mkdirat");
int mkfifo(__text const char *path, mode_t mode) __go("csys.Mkfifo");
int mkfifoat(int directory, __text const char *path, mode_t mode) __go("csys.Mkfifoat");
int lchmod(__text const char *path, mode_t mode) __go("csys.Lchmod");
int mknod(__text const char *path, mode_t mode, dev_t device) __go("csys.Mknod");
mode_t umask(mode_t mask) __go("csys.Umask");
int utimensat(int directory, __view const char *path, const struct timespec times[2], int flags) __go("csys.Utimensat");
int futimens(int fd, const struct timespec times[2]) __go("csys.Futimens");

#ifdef __USE_LARGEFILE64
#define stat64 stat
#define lstat64 lstat
#define fstat64 fstat
#define fstatat64 fstatat
#endif

#endif
