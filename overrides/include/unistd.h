#ifndef _UNISTD_H
#define _UNISTD_H

#include <cxgo.h>
#include <cxgo/getopt.h>
#include <cxgo/types.h>
#include <features.h>

#define _POSIX_VERSION 200809L
#define _POSIX2_VERSION 200809L
#define _POSIX_FSYNC 200809L
#define _POSIX_MAPPED_FILES 200809L
#define _POSIX_MEMORY_PROTECTION 200809L
#define _POSIX_MONOTONIC_CLOCK 0
#define _POSIX_CPUTIME 0
#define _POSIX_SEMAPHORES 200809L
#define _POSIX_SPAWN 200809L
#define _POSIX_SYNCHRONIZED_IO 200809L
#define _POSIX_THREADS 200809L
#define _POSIX_THREAD_SAFE_FUNCTIONS 200809L
#define _POSIX_TIMERS 200809L
#define _POSIX_BARRIERS 200809L
#define _POSIX_CLOCK_SELECTION 200809L
#define _POSIX_IPV6 200809L
#define _POSIX_READER_WRITER_LOCKS 200809L
#define _POSIX_REENTRANT_FUNCTIONS 1
#define _POSIX_REGEXP 1
#define _POSIX_SAVED_IDS 1
#define _POSIX_SHARED_MEMORY_OBJECTS 200809L
#define _POSIX_SHELL 1
#define _POSIX_SPIN_LOCKS 200809L
#define _POSIX_THREAD_ATTR_STACKSIZE 200809L
#define _POSIX_TIMEOUTS 200809L
#define _XOPEN_VERSION 700
#define _XOPEN_UNIX 1
#define _POSIX_VDISABLE '\0'
#define _LFS_LARGEFILE 1
#define _LFS64_LARGEFILE 1

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4
#define F_ULOCK 0
#define F_LOCK 1
#define F_TLOCK 2
#define F_TEST 3

#define _SC_ARG_MAX 0
#define _SC_CLK_TCK 2
#define _SC_NGROUPS_MAX 3
#define _SC_OPEN_MAX 4
#define _SC_VERSION 29
#define _SC_PAGESIZE 30
#define _SC_PAGE_SIZE _SC_PAGESIZE
#define _SC_LINE_MAX 43
#define _SC_RE_DUP_MAX 44
#define _SC_IOV_MAX 60
#define _SC_GETGR_R_SIZE_MAX 69
#define _SC_GETPW_R_SIZE_MAX 70
#define _SC_LOGIN_NAME_MAX 71
#define _SC_THREAD_KEYS_MAX 74
#define _SC_THREAD_STACK_MIN 75
#define _SC_NPROCESSORS_CONF 83
#define _SC_NPROCESSORS_ONLN 84
#define _SC_PHYS_PAGES 85
#define _SC_MONOTONIC_CLOCK 149
#define _SC_HOST_NAME_MAX 180
#define _SC_CHILD_MAX 1
#define _SC_STREAM_MAX 5
#define _SC_TZNAME_MAX 6
#define _SC_THREADS 67
#define _SC_TTY_NAME_MAX 72
#define _SC_ATEXIT_MAX 87
#define _SC_SYMLOOP_MAX 173
#define _SC_LEVEL1_DCACHE_LINESIZE 190
#define _PC_NAME_MAX 3
#define _PC_PATH_MAX 4
#define _PC_PIPE_BUF 5
#define _CS_PATH 0

typedef long intptr_t;
typedef unsigned int useconds_t, socklen_t;

ssize_t read(int fd, __view __sized(3) void *buffer, size_t size) __go("csys.Read");
ssize_t write(int fd, __view __sized(3) const void *buffer, size_t size) __go("csys.Write");
ssize_t pread(int fd, __view __sized(3) void *buffer, size_t size, off_t offset) __go("csys.Pread");
ssize_t pwrite(int fd, __view __sized(3) const void *buffer, size_t size, off_t offset) __go("csys.Pwrite");
off_t lseek(int fd, off_t offset, int whence) __go("fd.Seek");
int close(int fd) __go("fd.Close");
int dup(int fd) __go("csys.Dup");
int dup2(int fd, int copy) __go("csys.Dup2");
int pipe(int ends[2]) __go("csys.Pipe");
int fsync(int fd) __go("csys.Fsync");
int fdatasync(int fd) __go("csys.Fdatasync");
int ftruncate(int fd, off_t size) __go("csys.Ftruncate");
int truncate(__text const char *path, off_t size) __go("csys.Truncate");
int lockf(int fd, int command, off_t size) __go("csys.Lockf");
int isatty(int fd) __go("csys.Isatty");
char *ttyname(int fd) __go("csys.Ttyname") __text;
int ttyname_r(int fd, __view char *buffer, size_t size) __go("csys.TtynameR");

int access(__text const char *path, int mode) __go("csys.Access");
int faccessat(int directory, __text const char *path, int mode, int flags) __go("csys.Faccessat");
int chdir(__text const char *path) __go("csys.Chdir");
int fchdir(int fd) __go("csys.Fchdir");
char *getcwd(__kept char *buffer, size_t size) __go("csys.Getcwd") __into(1);
int chown(__text const char *path, uid_t owner, gid_t group) __go("csys.Chown");
int lchown(__text const char *path, uid_t owner, gid_t group) __go("csys.Lchown");
int fchown(int fd, uid_t owner, gid_t group) __go("csys.Fchown");
int fchownat(int directory, __text const char *path, uid_t owner, gid_t group, int flags) __go("csys.Fchownat");
int link(__text const char *target, __text const char *path) __go("csys.Link");
int linkat(int from, __text const char *target, int directory, __text const char *path, int flags) __go("csys.Linkat");
int symlink(__text const char *target, __text const char *path) __go("csys.Symlink");
int symlinkat(__text const char *target, int directory, __text const char *path) __go("csys.Symlinkat");
ssize_t readlink(__text const char *path, __view __sized(3) char *buffer, size_t size) __go("csys.Readlink");
ssize_t readlinkat(int directory, __text const char *path, __view char *buffer, size_t size) __go("csys.Readlinkat");
int unlink(__text const char *path) __go("csys.Unlink");
int unlinkat(int directory, __text const char *path, int flags) __go("csys.Unlinkat");
int rmdir(__text const char *path) __go("csys.Rmdir");

pid_t getpid(void) __go("csys.Getpid");
pid_t getppid(void) __go("csys.Getppid");
pid_t getpgrp(void) __go("csys.Getpgrp");
pid_t getpgid(pid_t pid) __go("csys.Getpgid");
int setpgid(pid_t pid, pid_t group) __go("csys.Setpgid");
pid_t setsid(void) __go("csys.Setsid");
pid_t getsid(pid_t pid) __go("csys.Getsid");
pid_t tcgetpgrp(int fd) __go("csys.Tcgetpgrp");
int tcsetpgrp(int fd, pid_t group) __go("csys.Tcsetpgrp");
uid_t getuid(void) __go("csys.Getuid");
uid_t geteuid(void) __go("csys.Geteuid");
gid_t getgid(void) __go("csys.Getgid");
gid_t getegid(void) __go("csys.Getegid");
int setuid(uid_t user) __go("csys.Setuid");
int seteuid(uid_t user) __go("csys.Seteuid");
int setgid(gid_t group) __go("csys.Setgid");
int setegid(gid_t group) __go("csys.Setegid");
int getgroups(int size, gid_t *groups) __go("csys.Getgroups");
int gethostname(__view char *buffer, size_t size) __go("csys.Gethostname");
long sysconf(int name) __go("csys.Sysconf");
long pathconf(__text const char *path, int name) __go("csys.Pathconf");
long fpathconf(int fd, int name) __go("csys.Fpathconf");
size_t confstr(int name, __view char *buffer, size_t size) __go("csys.Confstr");
void _exit(int status) __go("libc.ExitNow") __attribute__((__noreturn__));
char *getlogin(void) __go("cusers.Getlogin") __text;
int getlogin_r(__view char *buffer, size_t size) __go("cusers.GetloginR");

#define __no_fork __unavailable("Go cannot fork, so it fails with ENOSYS; use posix_spawn or popen")
pid_t fork(void) __go("csys.Fork") __no_fork;
int execl(__text const char *path, __view __optional const char *first, ...) __go("cproc.Execl");
/* Not a borrower, so that the environment among its variadic arguments has C's layout. */
int execle(__text const char *path, __view __optional const char *first, ...) __attribute__((__go__("cproc.Execle")));
int execlp(__text const char *name, __view __optional const char *first, ...) __go("cproc.Execlp");
int execv(__text const char *path, char *const argv[]) __go("cproc.Execv");
int execve(__text const char *path, char *const argv[], char *const envp[]) __go("cproc.Execve");
int execvp(__text const char *name, char *const argv[]) __go("cproc.Execvp");

unsigned sleep(unsigned seconds) __go("ctime.Sleep");
int usleep(useconds_t microseconds) __go("ctime.Usleep");
unsigned alarm(unsigned seconds) __go("csignal.Alarm");
int pause(void) __go("csignal.Pause");

#if defined __USE_MISC || defined _XOPEN_SOURCE
int nice(int increment) __go("csys.Nice");
int setpgrp(void) __go("csys.Setpgrp");
int setreuid(uid_t user, uid_t effective) __go("csys.Setreuid");
int setregid(gid_t group, gid_t effective) __go("csys.Setregid");
#endif

#ifdef _XOPEN_SOURCE
void swab(__view const void *from, __view void *to, ssize_t size) __go("libc.Swab");
#endif

#ifdef __USE_MISC
int getpagesize(void) __go("csys.Getpagesize");
int getdtablesize(void) __go("csys.Getdtablesize");
int getentropy(__view __sized(2) void *buffer, size_t size) __go("centropy.Getentropy");
pid_t vfork(void) __go("csys.Fork") __no_fork;
int daemon(int keep_directory, int keep_files) __go("csys.Daemon") __no_fork;
long syscall(long number, ...) __go("clinux.Syscall")
    __unavailable("descriptors are not the kernel's, so it gives ENOSYS, except for SYS_getpid, SYS_gettid and SYS_getrandom");
void sync(void) __go("csys.Sync");
int chroot(__text const char *path) __go("csys.Chroot");
char *getpass(__text const char *prompt) __go("csys.Getpass") __text;
void *sbrk(intptr_t change) __go("libc.Sbrk") __word;
int brk(__word void *address) __go("libc.Brk");
#endif

#ifdef __USE_GNU
extern char **environ __go("libc.Environ");
int execvpe(__text const char *name, char *const argv[], char *const envp[]) __go("cproc.Execvpe");
pid_t gettid(void) __go("clinux.Gettid");
int eaccess(__text const char *path, int mode) __go("csys.Access");
int euidaccess(__text const char *path, int mode) __go("csys.Access");
int pipe2(int ends[2], int flags) __go("csys.Pipe2");
int dup3(int fd, int copy, int flags) __go("csys.Dup3");
char *get_current_dir_name(void) __go("csys.CurrentDirName");
#define TEMP_FAILURE_RETRY(call) \
    ({ long __outcome; do __outcome = (long)(call); while (__outcome == -1 && errno == EINTR); __outcome; })
#endif

#ifdef __USE_LARGEFILE64
typedef long off64_t;
#define lseek64 lseek
#define pread64 pread
#define pwrite64 pwrite
#define ftruncate64 ftruncate
#define truncate64 truncate
#endif

#endif
