#include <stdio.h>

static int calls;
static int next(void) { return ++calls; }

// shows: ^[^:]*$

// fires
int constant(int n) {
    if (n < 0) goto fail;
    if (n > 9) goto fail;
    return n;
fail:
    return -1;
}

// fires
void at_end(int n) {
    for (; n < 9; n++)
        while (next() % 2)
            if (calls > 4) goto done;
    puts("all");
done:;
}

// stays: there is something to do first
int cleans_up(int n) {
    if (n < 0) goto fail;
    if (n > 9) goto fail;
    return n;
fail:
    puts("failed");
    return -1;
}

// stays: the value is a call
int computes(int n) {
    if (n < 0) goto fail;
    if (n > 9) goto fail;
    return n;
fail:
    return next();
}

int declared_later(int n) {
    goto start;
again:
    if (n++ > 1) goto done;
start:;
    int last = n;
    goto again;
done:
    return last;
}

int main(void) {
    at_end(0);
    printf("%d %d %d ", constant(10), constant(3), cleans_up(-1));
    printf("%d %d\n", computes(10), declared_later(0));
}
