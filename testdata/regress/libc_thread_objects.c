/* Robust mutexes, named semaphores, and the signal mask in a sigjmp_buf. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static pthread_mutex_t mutex;

static void *lock_and_end(void *unused) {
    pthread_mutex_lock(&mutex);
    return unused;
}

static void abandon(int repair) {
    pthread_t thread;
    pthread_create(&thread, NULL, lock_and_end, NULL);
    pthread_join(thread, NULL);
    printf("%d", pthread_mutex_lock(&mutex) == EOWNERDEAD);
    if (repair) printf(" %d", pthread_mutex_consistent(&mutex));
    pthread_mutex_unlock(&mutex);
    int status = pthread_mutex_trylock(&mutex);
    printf(" %d\n", status);
    if (!status) pthread_mutex_unlock(&mutex);
}

static void jump_while_blocking(int save) {
    sigjmp_buf landing;
    sigset_t set;
    if (!sigsetjmp(landing, save)) {
        sigemptyset(&set);
        sigaddset(&set, SIGUSR2);
        sigprocmask(SIG_BLOCK, &set, NULL);
        siglongjmp(landing, 1);
    }
    sigprocmask(SIG_BLOCK, NULL, &set);
    printf("blocked: %d\n", sigismember(&set, SIGUSR2));
}

int main(void) {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
    pthread_mutex_init(&mutex, &attributes);
    abandon(1);
    abandon(0);
    pthread_mutex_init(&mutex, &attributes);
    pthread_mutex_lock(&mutex);
    printf("%d\n", pthread_mutex_destroy(&mutex));

    char name[32];
    sprintf(name, "/objects-%d", (int)getpid());
    sem_t *first = sem_open(name, O_CREAT | O_EXCL, 0600, 2), *second = sem_open(name, 0);
    printf("%d %d", first == second, sem_open(name, O_CREAT | O_EXCL, 0600, 0) == SEM_FAILED && errno == EEXIST);
    sem_unlink(name);
    sem_close(first);
    sem_wait(second);
    int value;
    sem_getvalue(second, &value);
    printf(" %d %d\n", value, sem_open(name, 0) == SEM_FAILED && errno == ENOENT);

    jump_while_blocking(1);
    jump_while_blocking(0);
}
