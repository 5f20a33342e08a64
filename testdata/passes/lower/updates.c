#include <stdio.h>

struct stack { int top; };
static int cells[8], count;
static struct stack stack;
static int peek(int n) { return n * 10 + count + stack.top; }

// The plain translation keeps the old value in a temporary, and steps first.
// shows: \{ cells\[[^:]*\+\+ (return|\}$)

// fires
static int local(int i) {
    cells[i++] = 1;
    return i;
}

// fires
static int local_beside_call(int i) {
    cells[i++] = peek(1);
    return i;
}

// fires
static void member(struct stack *s) { cells[s->top++] = 2; }

// stays: a call could see the global
static void global_beside_call(void) { cells[3] = peek(count++); }

// stays: a call could see the member
static void member_beside_call(struct stack *s) { cells[4] = peek(s->top++); }

// stays: a sequence point follows the update
static int sequenced(int i) {
    cells[5] = i++ && i == 2;
    return i;
}

// stays: the update is not always evaluated
static int conditional(int i, int n) {
    cells[6] = n > 0 && i++;
    return i;
}

int main(void) {
    printf("%d %d %d %d\n", local(1), local_beside_call(2), sequenced(1), conditional(1, 0));
    member(&stack), global_beside_call(), member_beside_call(&stack);
    for (int i = 0; i < 8; i++) printf("%d\n", cells[i]);
    return 0;
}
