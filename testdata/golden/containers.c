#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct stack {
    void **items;
    int count;
};

static void push(struct stack *s, void *item) {
    s->items = realloc(s->items, (s->count + 1) * sizeof *s->items);
    s->items[s->count++] = item;
}

static void *pop(struct stack *s) { return s->items[--s->count]; }

enum kind { NUMBER, WORD };

struct token {
    enum kind kind;
    union {
        double number;
        char *word;
    } as;
};

static void print_token(const struct token *t) {
    if (t->kind == NUMBER)
        printf("%g\n", t->as.number);
    else
        printf("%s\n", t->as.word);
}

struct line {
    int number;
    char text[];
};

static struct line *new_line(int number, const char *text) {
    struct line *line = malloc(sizeof *line + strlen(text) + 1);
    line->number = number;
    strcpy(line->text, text);
    return line;
}

struct link {
    struct link *next;
};

struct task {
    const char *name;
    struct link link;
};

static struct task *task_of(struct link *link) {
    return (struct task *)((char *)link - offsetof(struct task, link));
}

int main(void) {
    struct stack tokens = {0}, lines = {0};
    struct token half = {NUMBER, {.number = 0.5}}, word = {WORD, {.word = "word"}};
    push(&tokens, &half);
    push(&tokens, &word);
    push(&lines, new_line(1, "first"));
    while (tokens.count > 0)
        print_token(pop(&tokens));

    struct line *line = pop(&lines);
    struct task task = {"task"};
    printf("%d %s %s\n", line->number, line->text, task_of(&task.link)->name);
    return 0;
}
