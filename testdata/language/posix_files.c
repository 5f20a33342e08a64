/* Calls whose answers do not depend on the machine, on files that the program makes. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <math.h>
#include <netdb.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static void show(const char *path) {
    char text[64] = "";
    FILE *file = fopen(path, "r");
    printf("%s: %s\n", path, fgets(text, sizeof text, file));
    fclose(file);
}

static void appending(void) {
    int fd = open("log", O_RDWR | O_CREAT, 0600);
    write(fd, "first", 5);
    FILE *file = fdopen(fd, "a+");
    rewind(file);
    fputs("second", file);
    fclose(file);
    show("log");
}

static void sending(void) {
    int from = open("log", O_RDONLY), to = creat("copy", 0600);
    off_t offset = 5;
    long count = sendfile(to, from, &offset, 100);
    printf("%ld %ld", count, (long)offset);
    count = sendfile(to, from, NULL, 3);
    printf(" %ld %ld\n", count, (long)lseek(from, 0, SEEK_CUR));
    printf("%d", tcgetpgrp(from));
    printf(" %d\n", errno == ENOTTY);
    show("copy");
}

static void reading_far(void) {
    FILE *file = fopen("long", "w+");
    for (int i = 0; i < 50000; i++) fprintf(file, "%d %.2f\n", i, i / 4.0);
    rewind(file);
    double sum = 0, x;
    for (int i = 0, number; i < 40000 && fscanf(file, "%d %lf", &number, &x) == 2; i++) sum += x - number;
    printf("%.2f at %ld\n", sum, ftell(file));
    fflush(file);
    printf("%ld\n", (long)lseek(fileno(file), 0, SEEK_CUR));
    fclose(file);
}

static void pipes(void) {
    printf("%d\n", mkfifoat(AT_FDCWD, "pipe", 0600));
    struct pollfd waiting = {open("pipe", O_RDWR), POLLIN};
    printf("%d", ppoll(&waiting, 1, &(struct timespec){0, 1000}, NULL));
    write(waiting.fd, "x", 1);
    printf(" %d\n", ppoll(&waiting, 1, NULL, NULL));
}

static void aliases(void) {
    char path[32];
    dup2(open("copy", O_RDONLY), 40);
    snprintf(path, sizeof path, "/dev/fd/%d", 40);
    show(path);
    freopen("log", "r", stdin);
    show("/dev/stdin");
}

static void links(void) {
    struct timeval times[2] = {{1000}, {2000}};
    struct stat status;
    symlink("log", "link");
    lutimes("link", times);
    lchmod("log", 0640);
    lstat("link", &status);
    printf("%ld", (long)status.st_mtime);
    stat("link", &status);
    char *name = canonicalize_file_name("link");
    printf(" %o %s\n", status.st_mode & 0777, strrchr(name, '/'));
}

static void others(void) {
    sigset_t a, b;
    sigemptyset(&a), sigemptyset(&b), sigaddset(&b, SIGINT);
    sigandset(&a, &a, &b);
    printf("%d", sigisemptyset(&a));
    sigorset(&a, &a, &b);
    printf(" %d %d %d %d %s\n", sigismember(&a, SIGINT), rpmatch("Yes"), rpmatch("no"), rpmatch(""), ctermid(NULL));
    printf("%d %d %ld\n", getsid(0) == getsid(getpid()), setreuid(-1, -1), sysconf(_SC_STREAM_MAX));

    gid_t groups[2];
    int count = 2;
    int found = getgrouplist("no such user", 77, groups, &count);
    printf("%d %d %d\n", found, count, groups[0]);

    char *start = sbrk(8192);
    start[8191] = 1;
    printf("%ld", (char *)sbrk(0) - start);
    printf(" %d", brk(start));
    printf(" %d %d\n", sbrk(0) == start, sbrk(1L << 60) == (void *)-1);

    double binary = strtod("nan(0b1)", NULL), plain = nan("");
    printf("%d\n", memcmp(&binary, &plain, sizeof plain));

    char dates[2000];
    struct tm tm = {0};
    snprintf(dates, sizeof dates, "2020%900s%s%900s", "", "March", "");
    char *rest = strptime(dates, "%Y %B", &tm);
    printf("%ld %d\n", rest - dates, tm.tm_mon);
}

int main(void) {
    char folder[] = "/tmp/filesXXXXXX";
    chdir(mkdtemp(folder));
    appending();
    sending();
    reading_far();
    pipes();
    aliases();
    links();
    others();
    const char *made[] = {"log", "copy", "long", "pipe", "link"};
    for (int i = 0; i < 5; i++) unlink(made[i]);
    return rmdir(folder);
}
