// After a jump back, a list's entries see those before them through a pointer from the first time.
#include <setjmp.h>
#include <stdio.h>

struct pair { int a, b; };
static struct pair *seen;
static jmp_buf again;

static int peek(void) { return seen ? seen->a : -1; }

static void literal(void) {
    int round = 0;
top:
    seen = &(struct pair){++round, peek()};
    printf("%d %d\n", seen->a, seen->b);
    if (round < 3) goto top;
}

static void resumed(void) {
    static int round;
    setjmp(again);
    struct pair pair = {++round, peek()};
    seen = &pair;
    printf("%d %d\n", pair.a, pair.b);
    if (round < 3) longjmp(again, 1);
}

int main(void) {
    literal();
    seen = 0;
    resumed();
}
