#include <setjmp.h>
#include <stdio.h>

struct stack { int top; };
static int cells[8], count;
static struct stack stack;
static int peek(int n) { return n * 10 + count + stack.top; }

// The plain translation keeps the old value in a temporary, and steps first.
// shows: cells\[[^\]]*\] \+?= [^:]*\+\+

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

static int pair(int a, int b) { return a * 10 + b; }

// stays: a call's other argument reads the local
static int read_beside(int i) {
    cells[7] = pair(i, i++);
    return i;
}

// stays: the statement also stores to the local
static int stored_beside(int i) {
    i = cells[0] = pair(i++, 1);
    return i;
}

// stays: `longjmp` could leave the statement before the update
static void beside_setjmp(int i) {
    static jmp_buf back;
    if (setjmp(back)) return;
    cells[1] += peek(i++);
    cells[2] += i;
}

// stays: a sequence point follows the update
static int sequenced(int i) {
    cells[5] = i++ && i == 2;
    return i;
}

// stays: the expression holds statements, which could jump
static int with_statements(int i) {
    cells[i++] += ({ if (count < 0) return 0; 1; });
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
    printf("%d %d\n", read_beside(1), stored_beside(1));
    printf("%d\n", with_statements(1));
    beside_setjmp(1);
    for (int i = 0; i < 8; i++) printf("%d\n", cells[i]);
    return 0;
}
