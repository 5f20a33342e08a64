// with: own_go
#include <stdio.h>
#include <string.h>

static int calls, spare = 9;

static void *unconst(const void *p) { return (void *)p; }
static void *counted(const void *p) {
    calls++;
    return (void *)p;
}
static void *second(const void *p, const void *q) { return (void *)q; }
static void *watched(const void *volatile p) { return (void *)p; }
static int *typed(const int *p) { return (int *)p; }

// shows: \{ return \*p \}

// fires
static int cast(const int *p) { return *(int *)unconst(p); }

// stays: the function does more than return
static int cast_with_effect(const int *p) { return *(int *)counted(p); }

// stays: the function has a parameter that it does not read
static int cast_of_second(const int *p) { return *(int *)second(p, &spare); }

// stays: the parameter is volatile
static int cast_of_volatile(const int *p) { return *(int *)watched(p); }

// stays: a typed pointer joins no regions of different types
static int cast_of_typed(const int *p) { return *typed(p); }

static void *bytes_forward(void *to, const void *from, size_t n) { return memcpy(to, from, n); }
static void *bytes_back(void *to, const void *from, size_t n) { return memcpy((void *)from, to, n); }
static void *bytes_half(void *to, const void *from, size_t n) { return memcpy(to, from, n / 2); }

// shows: \{ \*to = \*from \}

// fires
static void forward(long *to, long *from) { bytes_forward(to, from, sizeof *to); }

// stays: the arguments are passed on in another order
static void forward_swapped(long *to, long *from) { bytes_back(to, from, sizeof *to); }

// stays: an argument is changed on the way
static void forward_changed(long *to, long *from) { bytes_half(to, from, sizeof *to); }

static size_t length_of(const char *text) { return strlen(text); }

// shows: libc\.Mem|len\(|libc\.Strlen

// fires
static void forward_any_size(char *to, const long *from, size_t n) { bytes_forward(to, from, n); }

// stays: the library function writes no memory, so the call mixes none
static size_t forward_length(const char *text) { return length_of(text); }

static inline int is_wide(void) { return sizeof(long) == 8; }
static int is_stub(void) { return 1; }
static inline int was_called(void) { return calls; }
static inline int width(void) { return 64; }

// shows: int(32)? \{ return n \+ (1|64) \}

// fires
static int decided(int n) {
    if (is_wide()) return n + 1;
    return n - 1;
}

// fires
static int decided_choice(int n) { return !is_wide() ? n - 1 : n + 1; }

// stays: a function without `inline` may be a stub
static int decided_by_stub(int n) { return is_stub() ? n + 1 : n - 1; }

// stays: the result is not constant
static int undecided(int n) { return !was_called() ? n + 1 : n - 1; }

// stays: the call is no condition
static int as_number(int n) { return n + width(); }

int main(void) {
    int a = 1, b = 2;
    printf("%d %d %d\n", cast(&a), cast_with_effect(&b), cast_of_second(&b));
    printf("%d %d %d\n", cast_of_volatile(&b), cast_of_typed(&b), calls);
    long x[] = {1, 2}, y = 3, z = 4, half = 0, whole = -1;
    forward(&x[0], &x[1]);
    forward_swapped(&y, &z);
    forward_changed(&half, &whole);
    printf("%ld %ld %ld %lx\n", x[0], y, z, half);
    printf("%d %d %d %d %d\n", decided(5), decided_choice(5), decided_by_stub(5), undecided(5), as_number(5));
    char text[8] = "";
    forward_any_size(text, &(long){'a'}, 8);
    printf("%zu\n", forward_length(text));
    return 0;
}
