#include <stdio.h>

static int total;
static int next(void) { return ++total; }

// shows: \{ total \+= n total \*= 2 \}$

// fires
static void jump_to_next(int n) {
    total += n;
    goto end;
end:
    total *= 2;
}

// fires
static void empty_branch(int n) {
    total += n;
    if (n > 0) {}
    total *= 2;
}

// fires
static void braces_and_return(int n) {
    { total += n; }
    total *= 2;
    return;
}

// stays: the jump passes a statement
static void jump_over(int n) {
    total += n;
    if (n > 0) goto end;
    total++;
end:
    total *= 2;
}

// stays: another jump names the label
static void shared_label(int n) {
    total += n;
    goto again;
again:
    total *= 2;
    if (total < 20) goto again;
}

// stays: the condition has an effect
static void empty_branch_with_call(int n) {
    total += n;
    if (next() > 0) {}
    total *= 2;
}

// shows: if n != 1 \{ goto far \}

// fires
static void inverted(int n) {
    if (n == 1) goto near;
    goto far;
near:
    total += 5;
far:
    total *= 2;
}

// stays: the branch does more than jump
static void busy_branch(int n) {
    if (n == 1) { total++; goto near; }
    goto far;
near:
    total += 5;
far:
    total *= 2;
}

// shows: total \+= n \}

// fires
static void final_continue(int n) {
    while (n-- > 0) { total += n; continue; }
}

// stays: a statement follows the `continue`
static void early_continue(int n) {
    while (n-- > 0) {
        if (n & 1) { total += n; continue; }
        total *= 2;
    }
}

#define SHOW(call) (total = 1, call, printf("%d\n", total))

int main(void) {
    SHOW(jump_to_next(1)), SHOW(empty_branch(1)), SHOW(braces_and_return(1)), SHOW(jump_over(1));
    SHOW(shared_label(1)), SHOW(empty_branch_with_call(1));
    SHOW(inverted(1)), SHOW(inverted(2)), SHOW(busy_branch(1)), SHOW(final_continue(4)), SHOW(early_continue(4));
    return 0;
}
