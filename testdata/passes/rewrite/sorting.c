#include <stdio.h>
#include <stdlib.h>

static int by_int(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static int by_first(const void *a, const void *b) { return *(const short *)a - *(const short *)b; }
static int by_low(const void *a, const void *b) { return *(const char *)a - *(const char *)b; }

// shows: libc\.(Sort|Search)\(

// fires
static void sorted(int *a, int n) { qsort(a, n, sizeof *a, by_int); }

// fires
static int found(int key, const int *a, int n) {
    const int *at = bsearch(&key, a, n, sizeof *a, by_int);
    return at ? *at : -1;
}

// stays: what is sorted is not one element
static void sorted_in_pairs(short *a, int n) { qsort(a, n / 2, 2 * sizeof *a, by_first); }

// stays: the comparison sees another type
static void sorted_by_byte(long *a, int n) { qsort(a, n, sizeof *a, by_low); }

int main(void) {
    int a[] = {3, 1, 2};
    short pairs[] = {4, 1, 2, 3};
    long words[] = {0x102, 0x201};
    sorted(a, 3), sorted_in_pairs(pairs, 4), sorted_by_byte(words, 2);
    printf("%d %d %d %d %d\n", a[0], a[1], a[2], found(2, a, 3), found(5, a, 3));
    printf("%d %d %d %d %lx\n", pairs[0], pairs[1], pairs[2], pairs[3], words[0]);
    return 0;
}
