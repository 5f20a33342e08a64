/* Meets the signal argv[2] in the way that argv[1] names. Without arguments, it reports how each such run ends. */
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void on_signal(int number) { (void)number; }

/* The wait gives a fatal signal all the time that it needs. */
static void from_outside(int number, int is_fatal) {
    char command[64];
    sprintf(command, "kill -%d %d", number, (int)getpid());
    pclose(popen(command, "r"));
    if (is_fatal) sleep(60);
}

static int meet(const char *way, int number, int is_fatal) {
    sigset_t set;
    sigemptyset(&set), sigaddset(&set, number);
    if (!strcmp(way, "raise")) return raise(number);
    if (!strcmp(way, "kill")) return kill(getpid(), number);
    if (!strcmp(way, "ask")) return signal(number, SIG_DFL) == SIG_IGN ? 3 : 4;
    if (!strcmp(way, "restore")) signal(number, signal(number, on_signal));
    if (!strcmp(way, "unignore")) signal(number, signal(number, SIG_IGN));
    if (!strcmp(way, "handle")) signal(number, on_signal), is_fatal = 0;
    if (!strcmp(way, "block")) {
        sigprocmask(SIG_BLOCK, &set, 0);
        from_outside(number, 0);
        write(1, "held ", 5);
        sigprocmask(SIG_UNBLOCK, &set, 0);
        if (is_fatal) sleep(60);
        return 0;
    }
    from_outside(number, is_fatal);
    return 0;
}

static void report(char *self, const char *way, int number, int ignored) {
    char command[200], *words[] = {"sh", "-c", command, self, 0};
    extern char **environ;
    int status, is_fatal = !ignored && number != SIGCHLD && number != SIGWINCH;
    pid_t child;
    sprintf(command, "ulimit -c 0; trap '' %d; exec \"$0\" %s %d %d", ignored ? number : SIGCONT, way, number, is_fatal);
    printf("%s %d %s: ", way, number, ignored ? "ignored" : "default");
    fflush(stdout);
    posix_spawn(&child, "/bin/sh", 0, 0, words, environ);
    waitpid(child, &status, WUNTRACED);
    printf("%d %d\n", WIFSIGNALED(status) ? WTERMSIG(status) : 0, WIFEXITED(status) ? WEXITSTATUS(status) : 0);
}

int main(int argc, char **argv) {
    if (argc > 1) return meet(argv[1], atoi(argv[2]), atoi(argv[3]));
    const char *ways[] = {"outside", "raise", "kill", "ask", "restore", "unignore", "handle", "block"};
    int numbers[] = {SIGHUP, SIGQUIT, SIGUSR1, SIGTERM, SIGALRM, SIGXFSZ};
    for (int way = 0; way < 8; way++)
        for (int i = 0; i < 6; i++) report(argv[0], ways[way], numbers[i], 0), report(argv[0], ways[way], numbers[i], 1);
    int others[] = {SIGINT, SIGILL, SIGTRAP, SIGABRT, SIGBUS, SIGFPE, SIGSEGV, SIGUSR2, SIGPIPE, SIGCHLD, SIGXCPU,
                    SIGVTALRM, SIGWINCH, SIGIO, SIGSYS, 34, 40, 64};
    for (int i = 0; i < 18; i++) report(argv[0], "outside", others[i], 0), report(argv[0], "restore", others[i], 0);
    report(argv[0], "outside", SIGPIPE, 1), report(argv[0], "ask", SIGPIPE, 1), report(argv[0], "outside", 40, 1);
}
