#ifndef _GRP_H
#define _GRP_H

#include <cxgo.h>
#include <cxgo/types.h>
#include <features.h>

struct __go_type("cusers.Group") group {
    char *gr_name, *gr_passwd;
    gid_t gr_gid;
    char **gr_mem;
};

struct group *getgrgid(gid_t group) __go("cusers.Getgrgid");
struct group *getgrnam(__text const char *name) __go("cusers.Getgrnam");
int getgrgid_r(gid_t group, __kept struct group *entry, __kept char *buffer, size_t size, struct group **result) __go("cusers.GetgrgidR");
int getgrnam_r(__text const char *name, __kept struct group *entry, __kept char *buffer, size_t size, struct group **result) __go("cusers.GetgrnamR");
struct group *getgrent(void) __go("cusers.Getgrent");
void setgrent(void) __go("cusers.RewindGroups");
void endgrent(void) __go("cusers.RewindGroups");
int setgroups(size_t count, const gid_t *groups) __go("csys.Setgroups");
int getgrouplist(__text const char *user, gid_t first, gid_t *groups, int *count) __go("cusers.Getgrouplist");

#endif
