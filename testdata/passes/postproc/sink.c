#include <setjmp.h>
#include <stdio.h>

static int total, *kept;

// shows: \bx := n \* 2

// fires
static void assigned_later(int n) {
    int x;
    total++;
    x = n * 2;
    total += x;
}

// fires
static void assigned_in_branch(int n) {
    int x;
    if (n) { x = n * 2; total += x; }
    else { x = n + 1; total -= x; }
}

// stays: it is read after the branch that sets it
static void read_after_branch(int n) {
    int x;
    if (n) { total++; x = n * 2; }
    else { total--; x = 1; }
    total += x;
}

// stays: the next round reads it
static void read_next_round(int n) {
    int x;
    for (int round = 0; round < 2; round++) {
        if (round) total += x;
        x = n * 2;
    }
}

// stays: a jump passes the assignment
static void jumped_over(int n) {
    int x;
    if (n) { x = 7; goto add; }
    x = n * 2;
add:
    total += x;
}

// stays: a jump passes the only assignment, and comes back to it
static void jumped_past(int n) {
    int x;
    if (n > 5) goto add;
    x = n * 2;
add:
    if (n <= 5) total += x;
}

// stays: its address is kept
static void addressed(int n) {
    int x;
    if (n) { x = n * 2; kept = &x; }
    if (n) { x = 1; total += *kept; }
}

static jmp_buf back;

// fires
static void beside_setjmp(int n) {
    int x;
    if (!setjmp(back)) longjmp(back, 1);
    x = n * 2;
    total += x;
}

// stays: it is read after `longjmp` has come back
static void across_setjmp(int n) {
    int x;
    x = n * 2;
    if (!setjmp(back)) longjmp(back, 1);
    total += x;
}

// shows: n > 0 \{ var x\b

// fires
static void moved_in(int n) {
    int x;
    if (n > 0) {
        if (n > 1) x = total++; else x = total--;
        total += x;
    }
}

// stays: the declaration would run in each round
static void outside_loop(int n) {
    int x;
    while (n > 0) {
        if (n == 3) x = 5;
        total += x + n--;
    }
}

// stays: a `goto` would run the declaration again
static void outside_goto_loop(int n) {
    int x;
again:
    if (n > 0) {
        if (n == 3) x = 5;
        total += x + n--;
        goto again;
    }
}

// stays: a pointer to it is used after the branch
static void pointer_outlives(int n) {
    int x;
    if (n > 0) { kept = &x; }
    total += *kept = 3;
}

#define SHOW(call) (total = 1, call, printf("%d\n", total))

int main(void) {
    SHOW(assigned_later(2)), SHOW(assigned_in_branch(2)), SHOW(read_after_branch(2));
    SHOW(read_next_round(2)), SHOW(jumped_over(2)), SHOW(addressed(2));
    SHOW(beside_setjmp(2)), SHOW(across_setjmp(2));
    SHOW(moved_in(2)), SHOW(outside_loop(3)), SHOW(pointer_outlives(1));
    SHOW(jumped_past(2)), SHOW(jumped_past(6));
    SHOW(outside_goto_loop(3));
    return 0;
}
