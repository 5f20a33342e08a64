/* A local lives on while control stays in its block, whatever blocks the Go has. */
#include <setjmp.h>
#include <stdio.h>

static int zero, ticks;

static void try_object_in_clause(void) {
    int round = 0, *first = NULL;
    switch (zero) {
    again:
    case 0:
        round++;
    case 1:;
        int x = round * 10;
        if (!first) first = &x;
    case 2:
        if (round < 2) goto again;
        printf("%d\n", *first);
    }
}

static void try_value_in_clause(void) {
    int round = 0;
    switch (zero) {
    again:
    case 0:
        round++;
    case 1:
        if (round > 1) goto show;
        int x = 7 + zero;
    show:
        printf("%d\n", x);
    case 2:
        if (round < 2) goto again;
    }
}

static void try_object_after_continue(void) {
    int round = 0, *first = NULL;
    do {
        if (!zero) {
        again:
            round++;
        }
        if (round > 5) continue;
        int x = round * 10;
        if (!first) first = &x;
        if (round < 2) goto again;
        printf("%d\n", *first);
    } while (ticks++, zero);
}

static jmp_buf escape;
struct source { int (*next)(void); };
static int fail(void) { longjmp(escape, 1); }

static void try_step_before_longjmp(void) {
    struct source failing = {fail}, *source = &failing;
    volatile int count = 0, value = 0;
    if (setjmp(escape)) {
        printf("%d %d\n", count, value);
        return;
    }
    for (;; count++, value = source->next()) {}
}

int main(void) {
    try_object_in_clause();
    try_value_in_clause();
    try_object_after_continue();
    try_step_before_longjmp();
    return 0;
}
