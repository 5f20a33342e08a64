/* A cursor keeps its target however its source changes: by a callee, a callback, another operand or a thread. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

struct text { char *bytes; struct text *next; };

static char first[] = "abcdef", second[] = "uvwxyz", *global;
static struct text shared;

static int replace_global(void) { global = second; return 1; }

static void by_the_step(void) {
    global = first;
    char *p = global + 2;
    p += replace_global();
    putchar(p[-1]);
}

static void by_another_argument(void) {
    global = first;
    char *p = global + 2;
    printf("%c%d", p[-1], replace_global());
}

static void by_a_statement_expression(char *text, char *other) {
    char *p = text + 2;
    putchar(p[-1] + ({ text = other; 0; }));
    putchar(*text);
}

static void by_the_owner(struct text *t, struct text *other) {
    char *p = t->next->bytes + 2;
    t->next = other;
    putchar(p[-1]);
}

static int compare(const void *a, const void *b) {
    shared.bytes = second;
    return *(const int *)a - *(const int *)b;
}

static void by_a_callback(struct text *t) {
    int numbers[2] = {2, 1};
    char *p = t->bytes + 2;
    qsort(numbers, 2, sizeof *numbers, compare);
    putchar(p[-1]);
}

static atomic_int turn;

static void *take_turn(void *unused) {
    while (turn != 1) {}
    shared.bytes = second;
    turn = 2;
    return unused;
}

static void by_a_thread(void) {
    char *p = shared.bytes + 2;
    turn = 1;
    while (turn != 2) {}
    putchar(p[-1]);
}

int main(void) {
    struct text one = {first}, two = {second}, list = {first, &one};
    pthread_t thread;
    by_the_step();
    by_another_argument();
    by_a_statement_expression(first, second);
    by_the_owner(&list, &two);
    shared.bytes = first;
    by_a_callback(&shared);
    shared.bytes = first;
    pthread_create(&thread, NULL, take_turn, NULL);
    by_a_thread();
    pthread_join(thread, NULL);
    puts("");
    return 0;
}
