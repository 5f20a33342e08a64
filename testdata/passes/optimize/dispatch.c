#include <stdio.h>

#define NEXT do { op = code[pc++]; goto *table[op]; } while (0)

// shows: switch op \{ case 0:.*goto fetch

// fires
static int threaded(const unsigned char *code) {
    static const void *const table[] = {&&stop, &&add, &&twice};
    int op;
    int sum = 0, pc = 0;
    NEXT;
add:
    sum += 3;
    NEXT;
twice:
    sum *= 2;
    NEXT;
stop:
    return sum;
}

// stays: the table is written
static int written_table(const unsigned char *code) {
    static const void *table[] = {&&stop, &&add, &&twice};
    int op;
    int sum = 0, pc = 0;
    table[2] = &&add;
    NEXT;
add:
    sum += 3;
    NEXT;
twice:
    sum *= 2;
    NEXT;
stop:
    return sum;
}

// stays: another variable leads to the table
static int aliased_table(const unsigned char *code) {
    static const void *table[] = {&&stop, &&add, &&twice};
    static const void **alias = table;
    int op;
    int sum = 0, pc = 0;
    alias[2] = &&add;
    NEXT;
add:
    sum += 3;
    NEXT;
twice:
    sum *= 2;
    NEXT;
stop:
    return sum;
}

// stays: the table is volatile
static int volatile_table(const unsigned char *code) {
    static const void *volatile table[] = {&&stop, &&add, &&twice};
    int op;
    int sum = 0, pc = 0;
    NEXT;
add:
    sum += 3;
    NEXT;
twice:
    sum *= 2;
    NEXT;
stop:
    return sum;
}

// stays: the table is not static
static int automatic_table(const unsigned char *code) {
    const void *table[] = {&&stop, &&add, code[0] ? &&add : &&twice};
    int op;
    int sum = 0, pc = 0;
    NEXT;
add:
    sum += 3;
    NEXT;
twice:
    sum *= 2;
    NEXT;
stop:
    return sum;
}

// stays: an entry is no label
static int other_entry(const unsigned char *code) {
    static const void *const table[] = {&&stop, &&add, &&twice, "data"};
    int op;
    int sum = 0, pc = 0;
    NEXT;
add:
    sum += 3;
    NEXT;
twice:
    sum *= 2;
    NEXT;
stop:
    return sum;
}

// stays: one jump has another index
static int two_jumps(const unsigned char *code) {
    static const void *const table[] = {&&stop, &&add, &&twice};
    int op;
    int sum = 0, pc = 0;
    NEXT;
add:
    sum += 3;
    NEXT;
twice:
    sum *= 2;
    goto *table[code[pc++] / 2];
stop:
    return sum;
}

// shows: sum \+= 3 (for \{ )?goto fetch

// fires
static int shared_fetch(const unsigned char *code) {
    static const void *const table[] = {&&stop, &&add, &&twice};
    int op;
    int sum = 0, pc = 0;
    NEXT;
add:
    sum += 3;
    NEXT;
twice:
    sum *= 2;
    NEXT;
stop:
    return sum;
}

// stays: a handler fetches differently, and shares only the jump
static int own_fetch(const unsigned char *code) {
    static const void *const table[] = {&&stop, &&add, &&twice};
    int op;
    int sum = 0, pc = 0;
    NEXT;
add:
    sum += 3;
    op = code[pc++] / 2;
    goto *table[op];
twice:
    sum *= 2;
    NEXT;
stop:
    return sum;
}

// stays: a `break` in the fetch leaves another loop in each copy
static int fetch_with_break(const unsigned char *code) {
    static const void *const table[] = {&&stop, &&add, &&twice};
    int op, sum = 0, pc = 0;
    for (;;) {
        if (pc == 3) break;
        NEXT;
    }
    return sum - 1;
add:
    sum += 3;
    for (;;) {
        if (pc == 3) break;
        NEXT;
    }
    return sum;
twice:
    sum *= 2;
    NEXT;
stop:
    return -2;
}

int main(void) {
    const unsigned char code[] = {1, 2, 1, 2, 1, 0};
    printf("%d %d %d\n", threaded(code), written_table(code), volatile_table(code));
    printf("%d %d %d\n", automatic_table(code), other_entry(code), two_jumps(code));
    printf("%d %d\n", shared_fetch(code), own_fetch(code));
    printf("%d\n", fetch_with_break(code));
    printf("%d\n", aliased_table(code));
    return 0;
}
