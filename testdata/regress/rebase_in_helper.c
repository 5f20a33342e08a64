/* The function that moves a pointer to another block is not the one that allocates it. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct output { char *base, *cursor; };
struct stack { int *base, *top; };

static char *copy_of(char *old, size_t size) { return memcpy(malloc(size), old, 4); }

static void move_output(struct output *out, char *moved, char *old) {
    out->cursor += moved - old;
    out->base = moved;
}

static void move_stack(struct stack *stack, int *moved, int *old) {
    stack->top -= old - moved;
    stack->base = moved;
}

int main(void) {
    struct output out;
    out.base = out.cursor = calloc(4, 1);
    for (int i = 1; i < 4; i++) {
        *out.cursor++ = 'a' + i;
        move_output(&out, copy_of(out.base, 400 * i), out.base);
    }
    puts(out.base);

    struct stack stack;
    stack.base = stack.top = malloc(sizeof(int));
    for (int i = 1; i < 4; i++) {
        *stack.top++ = i;
        int *old = stack.base, *moved = realloc(old, 100000 * i * sizeof(int));
        move_stack(&stack, moved, old);
    }
    printf("%d %d\n", stack.base[0], stack.top[-1]);
}
