/* A recursive-descent calculator that builds a tree and evaluates it. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum { NUMBER, NEGATE, BINARY } Kind;

typedef struct Expr {
    Kind kind;
    char op;
    double value;
    struct Expr *left, *right;
} Expr;

static const char *input;

static void *xmalloc(size_t size)
{
    void *block = malloc(size);
    if (!block) {
        fprintf(stderr, "out of memory\n");
        exit(1);
    }
    return block;
}

static Expr *make(Kind kind, char op, Expr *left, Expr *right)
{
    Expr *e = xmalloc(sizeof *e);
    e->kind = kind;
    e->op = op;
    e->value = 0;
    e->left = left;
    e->right = right;
    return e;
}

static char peek(void)
{
    while (isspace((unsigned char)*input))
        input++;
    return *input;
}

static Expr *sum(void);

static Expr *primary(void)
{
    if (peek() == '(') {
        input++;
        Expr *inner = sum();
        if (peek() == ')')
            input++;
        return inner;
    }
    if (peek() == '-') {
        input++;
        return make(NEGATE, '-', primary(), NULL);
    }
    Expr *e = make(NUMBER, 0, NULL, NULL);
    while (*input >= '0' && *input <= '9')
        e->value = e->value * 10 + (*input++ - '0');
    return e;
}

static Expr *product(void)
{
    Expr *e = primary();
    char op;
    while ((op = peek()) == '*' || op == '/') {
        input++;
        e = make(BINARY, op, e, primary());
    }
    return e;
}

static Expr *sum(void)
{
    Expr *e = product();
    while (peek() == '+' || peek() == '-') {
        char op = *input++;
        e = make(BINARY, op, e, product());
    }
    return e;
}

static double evaluate(const Expr *e)
{
    switch (e->kind) {
    case NUMBER:
        return e->value;
    case NEGATE:
        return -evaluate(e->left);
    default:
        break;
    }
    double a = evaluate(e->left), b = evaluate(e->right);
    return e->op == '+' ? a + b : e->op == '-' ? a - b : e->op == '*' ? a * b : a / b;
}

int main(void)
{
    const char *lines[] = {"1 + 2 * 3", "(4 - 10) / -4", "2 * (3 + 4) * 5"};
    for (size_t i = 0; i < sizeof lines / sizeof lines[0]; i++) {
        input = lines[i];
        printf("%s = %g\n", lines[i], evaluate(sum()));
    }
    return 0;
}
