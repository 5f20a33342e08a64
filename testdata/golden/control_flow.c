#include <stdio.h>

enum verdict { SMALL, EVEN, ODD };

static enum verdict judge(unsigned n) {
    switch (n) {
    case 0:
    case 1:
        return SMALL;
    default:
        return n % 2 ? ODD : EVEN;
    }
}

/* Counts the steps that take n to 1. */
static int collatz(unsigned n) {
    int steps = 0;
    do {
        n = judge(n) == EVEN ? n / 2 : 3 * n + 1;
        steps++;
    } while (n != 1);
    return steps;
}

int main(void) {
    int longest = 0, steps;
    for (unsigned n = 2; n < 100; n++) {
        if ((steps = collatz(n)) <= longest)
            continue;
        longest = steps;
        printf("%u takes %d\n", n, steps);
        if (steps > 100)
            goto done;
    }
    puts("none is long");
done:
    return 0;
}
