/* Every way to make a descriptor stops at RLIMIT_NOFILE, and children inherit it. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static void show(const char *call, int result) { printf("%s %s\n", call, result < 0 ? strerror(errno) : "works"); }

int main(void) {
    for (int inherited = 3; inherited < 256; inherited++) close(inherited);
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    printf("%d %d\n", limit.rlim_cur == (rlim_t)getdtablesize(), sysconf(_SC_OPEN_MAX) == getdtablesize());
    limit = (struct rlimit){40, 50};
    show("setrlimit", setrlimit(RLIMIT_NOFILE, &limit));
    show("soft above hard", setrlimit(RLIMIT_NOFILE, &(struct rlimit){60, 50}));
    getrlimit(RLIMIT_NOFILE, &limit);
    printf("%d %d %d %ld\n", (int)limit.rlim_cur, (int)limit.rlim_max, getdtablesize(), sysconf(_SC_OPEN_MAX));
    fflush(stdout);
    system("ulimit -Sn");
    show("dup2 below", dup2(1, 39));
    show("dup2", dup2(1, 40));
    show("dup3", dup3(1, 40, O_CLOEXEC));
    show("F_DUPFD below", fcntl(1, F_DUPFD, 39));
    show("F_DUPFD", fcntl(1, F_DUPFD_CLOEXEC, 40));
    show("poll", poll((struct pollfd[41]){0}, 41, 0));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    printf("adddup2 %s\n", strerror(posix_spawn_file_actions_adddup2(&actions, 1, 40)));
    int last = -1, ends[2];
    for (int next; (next = open("/dev/null", O_RDONLY)) >= 0;) last = next;
    printf("open %d %s\n", last, strerror(errno));
    show("dup", dup(1));
    show("pipe", pipe(ends));
    usleep(3000);
}
