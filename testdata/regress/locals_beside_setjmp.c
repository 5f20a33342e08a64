/* A local moves into the closure only if no longjmp can come between a store and a load. */
#include <setjmp.h>
#include <stdio.h>

static jmp_buf back;

static int attempts(int limit)
{
    volatile int tries = 0, last, late;
    int before = limit * 2, best;
    if (setjmp(back) == 2)
        goto done;
    if (tries++)
        printf("%d ", last);
    best = 0;
    for (int i = 0; i < limit; i++) {
        int score = i * (limit - i) + tries;
        if (score > best) best = score;
        if (best >= 9) best = 9;
    }
    last = best;
    late = best + before;
    longjmp(back, tries < 3 ? 1 : 2);
done:
    return late + before;
}

int main(void)
{
    printf("%d\n", attempts(5));
    return 0;
}
