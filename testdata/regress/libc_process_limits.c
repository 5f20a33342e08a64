/* RLIMIT_NOFILE bounds descriptors, and execle finds its environment. */
#include <errno.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

int main(void) {
    struct rlimit limit, lower;
    getrlimit(RLIMIT_NOFILE, &limit);
    lower = limit;
    lower.rlim_cur = 30;
    setrlimit(RLIMIT_NOFILE, &lower);
    int highest = 0;
    for (int copy; (copy = dup(1)) >= 0;) highest = copy;
    printf("%d %d\n", highest, errno == EMFILE);
    setrlimit(RLIMIT_NOFILE, &limit);
    fflush(stdout);

    char *environment[] = {"WORD=passed", NULL};
    execle("/bin/sh", "sh", "-c", "echo $WORD", (char *)NULL, environment);
    return 1;
}
