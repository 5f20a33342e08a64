// with: optimize
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

static int *numbers(void) {
    int *all = malloc(64 * sizeof *all);
    for (int i = 0; i < 64; i++)
        all[i] = i * 7 % 13;
    return all;
}

// shows: round

// fires
static int column(int *a, int n) {
    int sum = 0;
    for (int i = 0; i <= n; i++)
        sum = sum * 3 % 1000 + a[i * (n / 4) + 1];
    return sum;
}

// fires
static int backwards(int *a, int n) {
    while (n--)
        a[n + 1] += a[n];
    return 0;
}

// fires
static int leaves_early(int *a, int n) {
    int i;
    for (i = 0; i < n * 100; i++)
        if (a[i] == 12)
            break;
    return i;
}

// fires
static int wraps(int *a, int n) {
    int sum = 0;
    for (unsigned i = UINT_MAX - 5; i != (unsigned)n; i++)
        sum += a[i + 6];
    return sum;
}

// stays: the body changes the counter
static int skips(int *a, int n) {
    int sum = 0;
    for (int i = 0; i < n; i++) {
        sum += a[i];
        i += sum & 1;
    }
    return sum;
}

// stays: the body changes the limit
static int shrinks(int *a, int n) {
    for (int i = 0; i < n; i++)
        n -= a[i] & 1;
    return n;
}

// stays: the index is narrowed
static int narrowed(int *a, int n) {
    int sum = 0;
    for (int i = 0; i < n; i++)
        sum += a[(unsigned char)(i * 32) / 4];
    return sum;
}

// shows: copy\(|clear\(

// fires
static int moved_down(int *a, int n) {
    int i;
    for (i = 0; i < n; i++)
        a[i] = a[i + 3];
    return i;
}

// fires
static int smeared(int *a, int n) {
    for (int i = 0; i < n; i++)
        a[i + 3] = a[i];
    return 0;
}

// fires
static int zeroed(int *a, int n) {
    for (int i = 2; i <= n; i++)
        a[i] = 0;
    return 0;
}

// stays: the elements are not adjacent
static int combed(int *a, int n) {
    for (int i = 0; i < n; i++)
        a[2 * i] = 0;
    return 0;
}

// shows: taken

// fires
static int circles(int *a, int n) {
    int at = 0, sum = 0;
    for (int i = 0; i < 40; i++) {
        at += 2;
        if (at >= n)
            at -= n;
        sum += a[at];
    }
    return sum;
}

// stays: the new value may trap
static int divides(int *a, int n) {
    int at = 50, sum = 0, parts = n - 3;
    for (int i = 0; i < 4; i++) {
        if (parts > 0)
            at /= parts;
        sum += a[at];
    }
    return sum;
}

int main(void) {
    int (*volatile all[])(int *, int) = {column, backwards, leaves_early, wraps, skips, shrinks, narrowed,
                                         moved_down, smeared, zeroed, combed, circles, divides};
    for (int i = 0; i < 13; i++) {
        for (int n = 3; n < 16; n += 6) {
            int *a = numbers();
            unsigned digest = all[i](a, n);
            for (int k = 0; k < 64; k++)
                digest = digest * 31 + a[k];
            printf("%u ", digest);
        }
        putchar('\n');
    }
    return 0;
}
