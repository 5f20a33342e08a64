#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct pair { int a, b; };
struct padded { char a; int b; };

// shows: \{ (copy|clear)\(

// fires
static void copied(int *to, const int *from, int n) { memmove(to, from, n * sizeof *to); }

// fires
static void cleared(int *to, int n) { memset(to, 0, n * sizeof *to); }

// stays: the bytes are not zero
static void filled(int *to, int n) { memset(to, 1, n * sizeof *to); }

// stays: the size may end inside an element
static void partial(int *to, const int *from, int n) { memcpy(to, from, n); }

// stays: the elements differ
static void mixed(int *to, const short *from, int n) { memcpy(to, from, n * sizeof *to); }

// stays: the memory is raw, so it has no bounds
static void cleared_raw(int *to, int n) { memset(to, 0, n * sizeof *to); }

// shows: \{ \*to = (\*from|\w+\{\}) \}

// fires
static void assigned(struct pair *to, const struct pair *from) { memcpy(to, from, sizeof *to); }

// fires
static void zeroed(struct pair *to) { memset(to, 0, sizeof *to); }

// stays: the program sees the padding
static void zeroed_padding(struct padded *to) { memset(to, 0, sizeof *to); }

struct row { int cells[6]; };

// stays: the two may overlap
static void overlapping(struct row *to, const struct row *from) { memmove(to, from, sizeof *to); }

// shows: word := \*\(\*uint32\)

// fires
static unsigned unaligned(const unsigned char *from) {
    unsigned word;
    memcpy(&word, from, sizeof word);
    return word;
}

// stays: the size is not constant
static unsigned some_bytes(const unsigned char *from, int n) {
    unsigned word;
    memcpy(&word, from, n);
    return word;
}

// shows: \(\*\[\d+\]byte\)

// fires
static void small_move(char *to, const long *from) { memmove(to, from, 12); }

// stays: Go may not move so many bytes through registers
static void large_move(void *to, const void *from) { memmove(to, from, 20); }

int main(void) {
    int a[] = {1, 2, 3, 4}, b[] = {0, 0}, c[] = {0, 0}, d[] = {-1, -1}, e[] = {0, 0};
    short halves[] = {1, 2, 3, 4};
    copied(a + 1, a, 3), cleared(a, 1), filled(b, 2), partial(c, d, 5), mixed(e, halves, 2);
    printf("%d %d %d %x %x %x\n", a[0], a[1], a[3], b[1], c[1], e[1]);

    struct pair p = {1, 2}, q;
    assigned(&q, &p), zeroed(&p);
    struct padded padded;
    memset(&padded, 7, sizeof padded);
    zeroed_padding(&padded);
    printf("%d %d %d\n", p.b, q.b, ((unsigned char *)&padded)[1]);

    int cells[] = {1, 2, 3, 4, 5, 6, 7};
    overlapping((struct row *)(cells + 1), (struct row *)cells);
    printf("%d %d\n", cells[2], cells[6]);

    unsigned char bytes[] = {1, 2, 3, 4, 5};
    printf("%x %x\n", unaligned(bytes + 1), some_bytes(bytes, 4));
    long words[] = {1, 2, 3, 4};
    small_move((char *)words + 1, words), large_move((char *)words + 1, words);
    printf("%lx %lx %lx\n", words[0], words[1], words[2]);
    static int raw[] = {1, 2, 3};
    uintptr_t address = (uintptr_t)raw;
    cleared_raw((int *)address, 2);
    printf("%d %d\n", raw[1], raw[2]);
    return 0;
}
