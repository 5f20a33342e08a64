// with: optimize
#include <setjmp.h>
#include <stdio.h>

static jmp_buf landing;

static void fail_at(int n, int limit) {
    if (n == limit)
        longjmp(landing, 1);
}

// shows: sum2

// fires
static int copied(int n) {
    int sum = n * 2;
    if (setjmp(landing))
        return sum;
    for (int i = 0; i < 5; i++)
        fail_at(i, n);
    return -sum;
}

// stays: its address is taken
static int addressed(int n) {
    int sum = n, *volatile place = &sum;
    if (setjmp(landing))
        return *place;
    *place += 4;
    fail_at(n, 3);
    return -sum;
}

static int counted(int n) {
    volatile int tries = 0;
    setjmp(landing);
    fail_at(++tries < n, 1);
    return tries;
}

int main(void) {
    printf("%d %d %d %d %d\n", copied(3), copied(9), addressed(3), addressed(4), counted(6));
    return 0;
}
