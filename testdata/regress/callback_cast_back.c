/* A callback that is cast back must be the function itself, with its result. */
#include <stdio.h>
typedef void (*any_function)(void);
static int answer(void) { return 42; }
static int other(void) { return 7; }
union either { void (*plain)(int); int (*counting)(void); };
int main(void) {
    any_function kept = (any_function)answer;
    union either either = {(void (*)(int))other};
    printf("%d %d\n", ((int (*)(void))kept)(), either.counting());
}
