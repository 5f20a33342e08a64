#ifndef _SIGNAL_H
#define _SIGNAL_H

#include <cxgo.h>
#include <features.h>

#define SIGHUP 1
#define SIGINT 2
#define SIGQUIT 3
#define SIGILL 4
#define SIGTRAP 5
#define SIGABRT 6
#define SIGBUS 7
#define SIGFPE 8
#define SIGKILL 9
#define SIGUSR1 10
#define SIGSEGV 11
#define SIGUSR2 12
#define SIGPIPE 13
#define SIGALRM 14
#define SIGTERM 15
#define SIGSTKFLT 16
#define SIGCHLD 17
#define SIGCLD 17
#define SIGCONT 18
#define SIGSTOP 19
#define SIGTSTP 20
#define SIGTTIN 21
#define SIGTTOU 22
#define SIGURG 23
#define SIGXCPU 24
#define SIGXFSZ 25
#define SIGVTALRM 26
#define SIGPROF 27
#define SIGWINCH 28
#define SIGIO 29
#define SIGPWR 30
#define SIGSYS 31
#define SIGIOT SIGABRT
#define SIGPOLL SIGIO
#define SIGRTMIN 34
#define SIGRTMAX 64
#define _NSIG 65

typedef int sig_atomic_t;
typedef void (*__cxgo_handler)(int);

#define SIG_DFL ((__cxgo_handler)0)
#define SIG_IGN ((__cxgo_handler)1)
#define SIG_ERR ((__cxgo_handler)-1)

__cxgo_handler signal(int number, __word __cxgo_handler handler) __go("csignal.Signal") __word;
int raise(int number) __go("csignal.Raise");

#ifdef __USE_POSIX
#include <cxgo/sigset.h>
#include <cxgo/timespec.h>
#include <cxgo/word.h>

#define SIG_BLOCK 0
#define SIG_UNBLOCK 1
#define SIG_SETMASK 2
#define SA_NOCLDSTOP 1
#define SA_NOCLDWAIT 2
#define SA_SIGINFO 4
#define SA_ONSTACK 0x08000000
#define SA_RESTART 0x10000000
#define SA_NODEFER 0x40000000
#define SA_RESETHAND 0x80000000
#define SA_INTERRUPT 0x20000000
#define SA_NOMASK 0x40000000
#define SA_ONESHOT 0x80000000
#define SS_ONSTACK 1
#define SS_DISABLE 2
#define MINSIGSTKSZ 2048
#define SIGSTKSZ 8192

#define SI_USER 0
#define SI_KERNEL 0x80
#define SI_QUEUE (-1)
#define SI_TIMER (-2)
#define SI_MESGQ (-3)
#define SI_ASYNCIO (-4)
#define SI_SIGIO (-5)
#define SI_TKILL (-6)
#define ILL_ILLOPC 1
#define ILL_ILLOPN 2
#define ILL_ILLADR 3
#define ILL_ILLTRP 4
#define ILL_PRVOPC 5
#define ILL_PRVREG 6
#define ILL_COPROC 7
#define ILL_BADSTK 8
#define FPE_INTDIV 1
#define FPE_INTOVF 2
#define FPE_FLTDIV 3
#define FPE_FLTOVF 4
#define FPE_FLTUND 5
#define FPE_FLTRES 6
#define FPE_FLTINV 7
#define FPE_FLTSUB 8
#define SEGV_MAPERR 1
#define SEGV_ACCERR 2
#define BUS_ADRALN 1
#define BUS_ADRERR 2
#define BUS_OBJERR 3
#define TRAP_BRKPT 1
#define TRAP_TRACE 2
#define CLD_EXITED 1
#define CLD_KILLED 2
#define CLD_DUMPED 3
#define CLD_TRAPPED 4
#define CLD_STOPPED 5
#define CLD_CONTINUED 6
#define POLL_IN 1
#define POLL_OUT 2
#define POLL_MSG 3
#define POLL_ERR 4
#define POLL_PRI 5
#define POLL_HUP 6

typedef struct __go_type("csignal.Info") __siginfo {
    int si_signo, si_errno, si_code, __padding;
    pid_t si_pid;
    uid_t si_uid;
    int si_status;
    __cxgo_word si_addr;
    long __reserved[11];
} siginfo_t;

/* A mapped struct has no unions, so the two handlers are one member without a prototype. */
typedef void (*__cxgo_action)();
#define sa_sigaction sa_handler

struct __go_type("csignal.Action") sigaction {
    __cxgo_action sa_handler;
    sigset_t sa_mask;
    int sa_flags;
    __cxgo_word sa_restorer;
};

typedef struct __go_type("csignal.Stack") __stack {
    void *ss_sp;
    int ss_flags;
    size_t ss_size;
} stack_t;

int sigemptyset(__receiver sigset_t *set) __go(".Empty");
int sigfillset(__receiver sigset_t *set) __go(".Fill");
int sigaddset(__receiver sigset_t *set, int number) __go(".Add");
int sigdelset(__receiver sigset_t *set, int number) __go(".Remove");
int sigismember(__receiver const sigset_t *set, int number) __go(".Has");
int sigaction(int number, const struct sigaction *action, struct sigaction *old) __go("csignal.Sigaction");
int siginterrupt(int number, int interrupts) __go("csignal.Siginterrupt");
int sigaltstack(const stack_t *stack, stack_t *old) __go("csignal.Sigaltstack");
int sigprocmask(int how, const sigset_t *set, sigset_t *old) __go("csignal.Sigprocmask");
int pthread_sigmask(int how, const sigset_t *set, sigset_t *old) __go("csignal.PthreadSigmask");
int pthread_kill(unsigned long thread, int number) __go("ckill.PthreadKill");
int sigpending(sigset_t *set) __go("csignal.Sigpending");
int sigsuspend(const sigset_t *mask) __go("csignal.Sigsuspend");
int sigwait(const sigset_t *set, int *number) __go("csignal.Sigwait");
int sigwaitinfo(const sigset_t *set, siginfo_t *info) __go("csignal.Sigwaitinfo");
int sigtimedwait(const sigset_t *set, siginfo_t *info, const struct timespec *timeout) __go("csignal.Sigtimedwait");
int kill(pid_t pid, int number) __go("csignal.Kill");
int killpg(pid_t group, int number) __go("csignal.Killpg");
void psignal(int number, __view const char *prefix) __go("csignal.Psignal");
#endif

#ifdef __USE_MISC
#define NSIG _NSIG
typedef __cxgo_handler sig_t;
#endif

#ifdef __USE_GNU
typedef __cxgo_handler sighandler_t;
int sigisemptyset(__receiver const sigset_t *set) __go(".IsEmpty");
int sigorset(__receiver sigset_t *set, const sigset_t *a, const sigset_t *b) __go(".SetUnion");
int sigandset(__receiver sigset_t *set, const sigset_t *a, const sigset_t *b) __go(".SetIntersection");
#include <unistd.h>
#endif

#endif
