// with: optimize
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static jmp_buf landing;
static uintptr_t kept, lowest = UINTPTR_MAX;

static __attribute__((noinline)) int peek(uintptr_t address) {
    kept = address;
    if (address < lowest)
        lowest = address;
    return *(int *)kept;
}

// shows: frame\.ReleaseOthers\(\)

// fires
static int returns(int n) {
    int local = n;
    if (peek((uintptr_t)&local) > 2)
        return peek((uintptr_t)&local) + 1;
    return local;
}

// fires
static int jumps(int n) {
    int local[64] = {n};
    if (peek((uintptr_t)local) >= 0)
        longjmp(landing, 1);
    return 0;
}

// stays: only one branch takes a frame
static int seldom(int n) {
    if (n > 3) {
        int local = n;
        return peek((uintptr_t)&local);
    }
    return -1;
}

static int (*volatile all[])(int) = {returns, jumps, seldom};

// The landing releases the frames that it has passed, and keeps the function's own array.
static int lands(int n) {
    static int rounds;
    int own[n];
    memset(own, 1, sizeof own);
    setjmp(landing);
    if (++rounds < 20000)
        all[1](rounds);
    all[0](rounds);
    return peek((uintptr_t)&own[n - 1]);
}

int main(void) {
    int start = 0;
    printf("%d %d %d %d\n", all[0](1), all[0](5), all[2](1), all[2](5));
    printf("%d\n", lands(30));
    peek((uintptr_t)&start);
    printf("%d\n", kept - lowest < 100000);
    return 0;
}
