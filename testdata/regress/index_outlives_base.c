// A pointer stays valid after the variable that it was copied from has gone.
#include <stdio.h>

static int x[3] = {1, 0, 1}, y[3] = {0, 7, 8};

static int after_block(void) {
    int *p, total = 0;
    for (int i = 0; i < 2; i++) {
        if (i == 0) { int *s = x; p = s + 1; }
        total += p[-1] + 10 * (p == &x[1]);
    }
    return total;
}

static int in_next_initialiser(void) {
    int *p;
    for (int i = 0; i < 2; i++) { int *s = i && p[-1] ? y : x; p = s + 1; }
    return p[0];
}

static int in_condition(void) {
    int *p, rounds = 0;
    do { int *s = rounds++ ? y : x; p = s + 1; } while (p[-1]);
    return rounds;
}

static int past_declaration(void) {
    int *p, total = 0;
    for (int i = 0; i < 2; i++) {
        switch (i) {
        case 0:;
            int *s = y;
            p = s + 2;
            break;
        case 1:
            total += p[-1];
        }
    }
    return total;
}

static int before_declaration(void) {
    int *p, total = 0, i = 0;
    for (;;) {
        if (i) total += p[-1];
        int *s = y;
        p = s + 2;
        if (++i == 3) return total;
    }
}

int main(void) {
    printf("%d %d %d\n", after_block(), in_next_initialiser(), in_condition());
    printf("%d %d\n", past_declaration(), before_declaration());
}
