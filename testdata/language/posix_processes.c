/* Signals, children and inherited descriptors. The program also runs itself as a child. */
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void detailed(int number, siginfo_t *info, void *context) { printf("detailed %d\n", number); }

static struct sigaction previous;
static void chained(int number, siginfo_t *info, void *context) {
    printf("chained %d\n", info->si_signo);
    previous.sa_sigaction(number, info, context);
}

static void handlers_share_a_member(void) {
    struct sigaction action = {.sa_sigaction = detailed};
    sigaction(SIGUSR1, &action, NULL);
    raise(SIGUSR1);
    action = (struct sigaction){.sa_sigaction = chained, .sa_flags = SA_SIGINFO};
    sigaction(SIGUSR1, &action, &previous);
    raise(SIGUSR1);
    action.sa_handler = SIG_IGN;
    sigaction(SIGUSR1, &action, &previous);
    raise(SIGUSR1);
    printf("%d %d\n", previous.sa_sigaction == chained, previous.sa_handler == SIG_DFL);
}

static void run_self(const char *self, const char *rest) {
    char command[4200];
    snprintf(command, sizeof command, "ulimit -c 0; exec '%s' %s", self, rest);
    printf("status %d\n", system(command) & ~0x80);
}

static int inherit(void) {
    char text[16] = "";
    printf("%d %d\n", fcntl(0, F_GETFL) & O_ACCMODE, fcntl(8, F_GETFL) & (O_ACCMODE | O_APPEND));
    printf("%s", fgets(text, sizeof text, fdopen(7, "r")));
    fcntl(8, F_SETFD, FD_CLOEXEC);
    printf("%d\n", system("exec 2>/dev/null; true <&7 && true >&8") != 0);
    return 0;
}

static int fail_assertion(void) {
    freopen("log", "w", stderr);
    assert(!"to the log");
    return 0;
}

static void children(const char *self) {
    system("echo inherited >text");
    run_self(self, "inherit </dev/null 7<text 8>>text");
    run_self(self, "assert");
    system("grep -o 'Assertion.*' log");
    printf("interrupted child %d\n", system("kill -INT $PPID; kill -QUIT $PPID; exit 1"));
    pid_t child;
    int status;
    struct rusage usage = {0};
    posix_spawnp(&child, "true", NULL, NULL, (char *[]){"true", NULL}, environ);
    pid_t ended = wait4(child, &status, 0, &usage);
    printf("%d %d %d\n", ended == child, status, usage.ru_maxrss > 0);
    printf("%d\n", wait3(&status, WNOHANG, NULL));
}

static void streams(void) {
    mkfifo("pipe", 0600);
    FILE *reader = fdopen(open("pipe", O_RDONLY | O_NONBLOCK), "r");
    open("pipe", O_WRONLY);
    printf("would block %d\n", fgetc(reader) == EOF && errno == EAGAIN);
    FILE *nameless = tmpfile();
    fputs("kept", nameless);
    printf("reopened %c\n", fgetc(freopen(NULL, "r", nameless)));
}

static void niceness_is_the_whole_process(void) {
    int wanted = nice(1), same = 1;
    for (int i = 0; i < 10; i++, usleep(1500)) same &= getpriority(PRIO_PROCESS, 0) == wanted;
    printf("nice %d\n", same);
}

int main(int argc, char **argv) {
    setbuf(stdout, NULL);
    if (argc > 1) return strcmp(argv[1], "assert") == 0 ? fail_assertion() : inherit();
    char *self = realpath("/proc/self/exe", NULL), folder[] = "/tmp/posix_processes.XXXXXX";
    chdir(mkdtemp(folder));
    handlers_share_a_member();
    children(self);
    streams();
    niceness_is_the_whole_process();
    printf("%s", asctime(&(struct tm){.tm_wday = 9, .tm_mday = 1}));
    return remove("text") | remove("log") | remove("pipe") | remove(folder);
}
