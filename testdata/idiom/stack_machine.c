/* A bytecode interpreter with a value stack. */
#include <stdio.h>

enum opcode { OP_PUSH, OP_DUP, OP_SWAP, OP_MUL, OP_SUB, OP_OVER, OP_JNZ, OP_DROP, OP_PRINT, OP_HALT };

#define STACK_SIZE 32

struct machine {
    long stack[STACK_SIZE];
    long *top;
    const unsigned char *code;
    const unsigned char *pc;
};

static void push(struct machine *m, long value) { *m->top++ = value; }
static long pop(struct machine *m) { return *--m->top; }

static int execute(struct machine *m)
{
    for (;;) {
        long a, b;
        switch (*m->pc++) {
        case OP_PUSH:
            push(m, *m->pc++);
            break;
        case OP_DUP:
            push(m, m->top[-1]);
            break;
        case OP_OVER:
            push(m, m->top[-2]);
            break;
        case OP_SWAP:
            a = pop(m), b = pop(m);
            push(m, a);
            push(m, b);
            break;
        case OP_MUL:
            b = pop(m);
            m->top[-1] *= b;
            break;
        case OP_SUB:
            b = pop(m);
            m->top[-1] -= b;
            break;
        case OP_JNZ:
            a = *m->pc++;
            if (pop(m))
                m->pc = m->code + a;
            break;
        case OP_DROP:
            m->top--;
            break;
        case OP_PRINT:
            printf("%ld\n", pop(m));
            break;
        case OP_HALT:
            return m->top - m->stack;
        }
    }
}

int main(void)
{
    static const unsigned char factorial[] = {
        OP_PUSH, 10, OP_PUSH, 1, OP_OVER, OP_MUL, OP_SWAP, OP_PUSH, 1, OP_SUB, OP_SWAP, OP_OVER,
        OP_JNZ, 4, OP_PRINT, OP_DROP, OP_HALT,
    };
    struct machine m;
    m.top = m.stack;
    m.pc = m.code = factorial;
    printf("%d left\n", execute(&m));
    return 0;
}
