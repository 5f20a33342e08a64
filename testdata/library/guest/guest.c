#include "guest.h"

#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>
#include <stdlib.h>

static _Thread_local int count;
static _Thread_local jmp_buf *handler;
static pthread_mutex_t lock;
static pthread_key_t place_key;
static atomic_int places;

static void give_place_back(void *taken) { places--; }

__attribute__((constructor)) static void start(void) {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&lock, &attributes);
    pthread_key_create(&place_key, give_place_back);
}

int guest_count(void) { return ++count; }

int guest_locked(int (*inner)(void)) {
    if (pthread_mutex_trylock(&lock)) return -100;
    int result = inner ? inner() + 1 : 1;
    return pthread_mutex_unlock(&lock) ? -200 : result;
}

int guest_protected(void (*body)(void)) {
    jmp_buf landing;
    handler = &landing;
    int code = setjmp(landing);
    if (!code) body();
    return code;
}

void guest_throw(int code) { longjmp(*handler, code); }

void guest_exit_after(void (*first)(void)) {
    first();
    exit(3);
}

int guest_take_place(void) {
    if (places >= 126) return 0;
    places++;
    return pthread_setspecific(place_key, &place_key) == 0;
}

static void *answer(void *argument) { return argument; }

int guest_wait(void) {
    pthread_t thread;
    void *result;
    return !pthread_create(&thread, NULL, answer, &lock) && !pthread_join(thread, &result) && result == &lock;
}
