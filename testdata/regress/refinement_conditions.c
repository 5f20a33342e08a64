/* C that looks like what a rule of `refine` changes, and for which the change would be wrong. */
#include <pthread.h>
#include <stdio.h>
#include <string.h>

static int zero;

static void add_by_own_bytes(double *sums, const unsigned char *bytes, int rounds) {
    for (int i = 0; i < rounds; i++) sums[bytes[7] >> 6] += 1.5;
}

union cell { float sums[2]; unsigned bits; };
static void add_by_own_bits(union cell *cell, int rounds) {
    for (int i = 0; i < rounds; i++) cell->sums[cell->bits >> 30] += 1.5f;
}

static void try_sums_that_move(void) {
    double sums[2] = {0, 10};
    union cell cell = {{0, 10}};
    add_by_own_bytes(sums, (unsigned char *)sums, 4);
    add_by_own_bits(&cell, 4);
    printf("%g %g %g %g\n", sums[0], sums[1], cell.sums[0], cell.sums[1]);
}

static void try_fetches_of_two_nans(void) {
    static void *table[] = {&&second, &&show};
    unsigned long bits;
    double x;
    int i = 0;
    x = __builtin_nan("1");
    goto *table[i++];
second:
    x = __builtin_nan("2");
    goto *table[i++];
show:
    memcpy(&bits, &x, sizeof bits);
    printf("%lx\n", bits);
}

static void fill(int *p, int count) {
    while (count--) *p++ = 7;
}

static void try_flags_beside_an_addressed_member(void) {
    struct { int first; unsigned flag; } mixed = {1, !zero};
    struct { int first, middle[2], flag; } gapped = {1, {0}, !zero};
    struct { struct { int x; } inner; int flag; } nested = {{1}, !zero};
    if (mixed.flag) fill(&mixed.first, 2);
    if (gapped.flag) fill(&gapped.first, 4);
    if (nested.flag) fill(&nested.inner.x, 2);
    printf("%d %d %d\n", mixed.flag == 1, gapped.flag == 1, nested.flag == 1);
}

static volatile struct { int is_ready; } status;
static void *set_ready(void *unused) {
    status.is_ready = 1;
    return unused;
}

static void try_flag_in_volatile_struct(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, set_ready, NULL);
    while (!status.is_ready) {}
    pthread_join(thread, NULL);
    puts("ready");
}

static unsigned halved();
static int is_negative();
static void try_calls_without_prototypes(void) {
    printf("%u %d\n", halved(zero - 1), is_negative(0xffffffffu + zero));
}
static unsigned halved(x) unsigned x; { return x / 2; }
static int is_negative(x) int x; { return x < 0; }

int main(void) {
    try_sums_that_move();
    try_fetches_of_two_nans();
    try_flags_beside_an_addressed_member();
    try_flag_in_volatile_struct();
    try_calls_without_prototypes();
    return 0;
}
