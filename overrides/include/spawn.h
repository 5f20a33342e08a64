#ifndef _SPAWN_H
#define _SPAWN_H

#include <cxgo/sigset.h>
#include <sys/types.h>

#define POSIX_SPAWN_RESETIDS 0x01
#define POSIX_SPAWN_SETPGROUP 0x02
#define POSIX_SPAWN_SETSIGDEF 0x04
#define POSIX_SPAWN_SETSIGMASK 0x08
#define POSIX_SPAWN_USEVFORK 0x40
#define POSIX_SPAWN_SETSID 0x80

typedef struct __go_type("cproc.FileActions") __spawn_actions {
    long __private[10];
} posix_spawn_file_actions_t;

typedef struct __go_type("cproc.Attributes") __spawn_attributes {
    long __private[42];
} posix_spawnattr_t;

int posix_spawn(pid_t *pid, __text const char *path, const posix_spawn_file_actions_t *actions,
                const posix_spawnattr_t *attributes, char *const argv[], char *const envp[]) __go("cproc.Spawn");
int posix_spawnp(pid_t *pid, __text const char *name, const posix_spawn_file_actions_t *actions,
                 const posix_spawnattr_t *attributes, char *const argv[], char *const envp[]) __go("cproc.Spawnp");

int posix_spawn_file_actions_init(__receiver posix_spawn_file_actions_t *) __go(".Init");
int posix_spawn_file_actions_destroy(__receiver posix_spawn_file_actions_t *) __go(".Destroy");
int posix_spawn_file_actions_addclose(__receiver posix_spawn_file_actions_t *, int fd) __go(".AddClose");
int posix_spawn_file_actions_adddup2(__receiver posix_spawn_file_actions_t *, int fd, int copy) __go(".AddDup2");
int posix_spawn_file_actions_addopen(__receiver posix_spawn_file_actions_t *, int fd, __text const char *path, int flags, mode_t mode) __go(".AddOpen");
int posix_spawn_file_actions_addchdir_np(__receiver posix_spawn_file_actions_t *, __text const char *path) __go(".AddChdir");

int posix_spawnattr_init(__receiver posix_spawnattr_t *) __go(".Reset");
int posix_spawnattr_destroy(__receiver posix_spawnattr_t *) __go(".Reset");
int posix_spawnattr_getflags(__receiver const posix_spawnattr_t *, short *flags) __go(".GetFlags");
int posix_spawnattr_setflags(__receiver posix_spawnattr_t *, short flags) __go(".SetFlags");
int posix_spawnattr_getpgroup(__receiver const posix_spawnattr_t *, pid_t *group) __go(".GetGroup");
int posix_spawnattr_setpgroup(__receiver posix_spawnattr_t *, pid_t group) __go(".SetGroup");
int posix_spawnattr_setsigmask(__receiver posix_spawnattr_t *, const sigset_t *) __go(".SetSignals");
int posix_spawnattr_setsigdefault(__receiver posix_spawnattr_t *, const sigset_t *) __go(".SetSignals");

#endif
