// An initialiser list is stored entry by entry, in order.
#include <stdio.h>

struct Pair { int a, b; };
struct Nested { struct Pair pair; int bits : 4; int list[3]; char name[4]; union { int i; float f; } u; int last; };
struct Big { char bytes[9000]; };

static int counter;
static int next(void) { return ++counter; }
static int first_of(const struct Pair *pair) { return pair->a; }

static int again(void) {
    int round = 0;
top:;
    int sum = round ? sum + 5 : 1;
    if (++round < 3) goto top;
    return sum;
}

// The return stands twice in the Go, and both need the variable's storage.
static struct Big either(int n) {
    static struct Big zero;
    struct Big unset;
    if (n == 3 || (n++, n > 5)) return unset;
    return zero;
}

#define TEN 0, 0, 0, 0, 0, 0, 0, 0, 0, 0

int main(int argc, char **argv) {
    for (int i = 0; i < 2; i++) {
        struct Pair s = {argc + i, s.a + 1}, t = {argc + 4, first_of(&t)};
        int squares[4] = {argc + 1, squares[0] * squares[0], squares[1] * squares[1]};
        struct Nested n = {{argc, n.pair.a + 1}, n.pair.b + 1, {n.bits, n.list[0] * 2}, "ab", {n.name[1]}, n.u.i};
        printf("%d %d %d %d %d %d %d\n", s.b, t.b, squares[2], squares[3], n.list[1], n.list[2], n.last);
        squares[3] = n.list[2] = 9;
    }
    struct { int bits : 4; int plain; } mixed = {next(), next()};
    int far[] = {counter, TEN, TEN, TEN, TEN, TEN, TEN, TEN, next()};
    int chain[] = {next(), counter, next()};
    printf("%d %d %d %d %d %d %d\n", mixed.bits, mixed.plain, far[0], chain[0], chain[1], chain[2], again());
    either(7);
}
