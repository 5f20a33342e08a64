#ifndef _PWD_H
#define _PWD_H

#include <cxgo.h>
#include <cxgo/types.h>
#include <features.h>

struct __go_type("cusers.Passwd") passwd {
    char *pw_name, *pw_passwd;
    uid_t pw_uid;
    gid_t pw_gid;
    char *pw_gecos, *pw_dir, *pw_shell;
};

struct passwd *getpwuid(uid_t user) __go("cusers.Getpwuid");
struct passwd *getpwnam(__text const char *name) __go("cusers.Getpwnam");
int getpwuid_r(uid_t user, __kept struct passwd *entry, __kept char *buffer, size_t size, struct passwd **result) __go("cusers.GetpwuidR");
int getpwnam_r(__text const char *name, __kept struct passwd *entry, __kept char *buffer, size_t size, struct passwd **result) __go("cusers.GetpwnamR");
struct passwd *getpwent(void) __go("cusers.Getpwent");
void setpwent(void) __go("cusers.RewindUsers");
void endpwent(void) __go("cusers.RewindUsers");

#endif
