#include <stdio.h>

static int total, limit, *kept;
static int twice(int n) { return n * 2; }

// shows: for (i := )?range\b

// fires
static void counts(int n) { for (int i = 0; i < n; i++) total += i; }

// fires
static void repeats(void) { for (int i = 0; i < 3; i++) total *= 2; }

// fires
static void carries(int n) { int last; for (int i = 0; i < 2; i++) { if (i) total += last; last = n; } }

// stays: it does not start at 0
static void from_one(int n) { for (int i = 1; i < n; i++) total++; }

// stays: the step is not 1
static void by_two(int n) { for (int i = 0; i < n; i += 2) total += i; }

// stays: the limit is included
static void inclusive(int n) { for (int i = 0; i <= n; i++) total += i; }

// stays: the body sets the counter
static void skips(int n) { for (int i = 0; i < n; i++) total += i++; }

// stays: the body sets the limit
static void shrinks(int n) { for (int i = 0; i < n; i++) total += n--; }

// stays: the limit is no local
static void global_limit(void) { for (int i = 0; i < limit; i++) total += limit--; }

// stays: the limit is a call
static void called_limit(int n) { for (int i = 0; i < twice(n); i++) total += i; }

// stays: the limit's address is kept
static void addressed_limit(int n) {
    kept = &n;
    for (int i = 0; i < n; i++) total += --*kept;
}

// stays: the counter's address is kept
static void addressed_counter(int n) {
    for (int i = 0; i < n; i++) { kept = &i; total += ++*kept; }
}

// stays: the counter is read after the loop
static void read_later(int n) {
    int i;
    for (i = 0; i < n; i++) total++;
    total += i;
}

// stays: the counter is no integer
static void floating(double n) { for (double i = 0; i < n; i++) total++; }

// shows: if x :=

// fires
static void tested(int n) {
    int x = twice(n);
    if (x > 2) total += x;
}

// stays: it is read after the `if`
static void tested_and_read(int n) {
    int x = twice(n);
    if (x > 2) total++;
    total += x;
}

// stays: the condition does not read it
static void not_tested(int n) {
    int x = twice(n);
    if (n > 2) total += x;
}

// stays: a pointer to it outlives the `if`
static void tested_and_kept(int n) {
    int x = twice(n);
    if (x > 2) kept = &x;
    total += *kept;
}

// stays: the header would be too long
static void long_header(int n) {
    int x = twice(n) + twice(n + 1) * twice(n + 2) - twice(n + 3);
    if (x > 2) total += x;
}

// shows: for i, j :=

// fires
static void two_counters(int n) { for (int i = 1, j = n; i < j; i++, j--) total += i * j; }

// stays: the second counter starts from the first
static void dependent_counters(int n) { for (int i = n, j = i * 2; i < j; i++, j--) total += i * j; }

#define SHOW(call) (total = 1, call, printf("%d\n", total))

int main(void) {
    limit = 4;
    SHOW(counts(4)), SHOW(repeats()), SHOW(from_one(4)), SHOW(by_two(4)), SHOW(inclusive(4));
    SHOW(skips(4)), SHOW(shrinks(4)), SHOW(global_limit()), SHOW(called_limit(2));
    SHOW(addressed_limit(4)), SHOW(addressed_counter(4)), SHOW(read_later(4)), SHOW(floating(2.5));
    SHOW(tested(2)), SHOW(tested_and_read(2)), SHOW(not_tested(3)), SHOW(tested_and_kept(2));
    SHOW(long_header(2)), SHOW(carries(2));
    SHOW(two_counters(5)), SHOW(dependent_counters(5));
    return 0;
}
