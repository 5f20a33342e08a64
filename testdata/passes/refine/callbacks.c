#include <stdio.h>

static int twice(int n) { return printf("%d\n", n * 2); }
static int wide(long n) { return printf("%ld\n", n); }
static int pair(int a, int b) { return a + b; }

// shows: _adapter

// fires
void drops_result(void) { void (*call)(int) = (void (*)(int))twice; call(1); }

// fires
void passes_more(void) { int (*call)(long, char *) = (int (*)(long, char *))twice; call(2, "unused"); }

// stays: it is cast back
void cast_back(void) { void (*kept)(void) = (void (*)(void))pair; printf("%d\n", ((int (*)(int, int))kept)(1, 2)); }

// stays: it is read from a union as another type
void in_union(void) {
    union { void (*kept)(long); int (*call)(long); } either = {(void (*)(long))wide};
    printf("%d\n", either.call(3));
}

// stays: it is read through a pointer of another type
void through_pointer(void) {
    void (*kept)(long, int) = (void (*)(long, int))wide;
    printf("%d\n", (*(int (**)(long))&kept)(40));
}

// stays: the same function comes from a variable too, and the two are compared
void from_variable(void) {
    int (*own)(int) = twice;
    void (*named)(int, int) = (void (*)(int, int))twice;
    printf("%d\n", named == (void (*)(int, int))own);
}

int main(void) {
    drops_result(), passes_more(), cast_back(), in_union(), through_pointer(), from_variable();
}
