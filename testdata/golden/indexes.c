/* Which local cursors become indexes. Those of the `keeps_` functions must stay cursors. */
#include <setjmp.h>
#include <stdio.h>

struct text {
    char *bytes;
    int length;
};

struct stack {
    int items[4];
};

static int table[4] = {1, 2, 3, 4};

static int in_argument(const int *values, int count) {
    int sum = 0;
    for (const int *end = values + count; values < end; values += 2)
        sum += *values;
    return sum;
}

static int in_global_array(void) {
    int *p = table + 4, digits = 0;
    while (p > table)
        digits = digits * 10 + *--p;
    return digits;
}

static int in_member_array(struct stack *s, int depth) {
    int *top = &s->items[depth];
    top--;
    return top[0] + top[-1];
}

static void reverse(struct text *t) {
    char *left = t->bytes, *right = t->bytes + t->length - 1;
    while (left < right) {
        char held = *left;
        *left++ = *right;
        *right-- = held;
    }
}

static int after_setting_again(char *first, char *second) {
    char *word = first, *p = word + 2;
    int sum = p[-1];
    word = second;
    p = word + 2;
    return sum + p[-1];
}

static int of_a_choice(const char *text, int is_long) {
    const char *middle = text + 1, *end = text + 3;
    const char *p = (is_long ? end : middle) - 1;
    return (int)(p - text);
}

static void step_back(char **p) { --*p; }

static int keeps_addressed(char *text) {
    char *p = text + 2;
    step_back(&p);
    return *p;
}

static jmp_buf again;

static int keeps_with_setjmp(char *text) {
    char *p = text + 2;
    if (!setjmp(again))
        longjmp(again, 1);
    return p[-1];
}

static int keeps_two_bases(char *first, char *second, int which) {
    char *p = first + 2;
    if (which)
        p = second + 2;
    return p[-1];
}

static char *bytes_of(struct text *t) { return t->bytes; }

static int keeps_base_from_call(struct text *t) {
    char *p = bytes_of(t) + 2;
    return p[-1];
}

static int replace(struct text *t, char *with) {
    t->bytes = with;
    return 1;
}

static int keeps_changed_base(struct text *t, char *other) {
    char *p = t->bytes + 2;
    replace(t, other);
    return p[-1];
}

static void keeps_unsequenced_change(struct text *t, char *other) {
    char *p = t->bytes + 2;
    p[-1] = '0' + replace(t, other);
}

static int keeps_tested_for_null(char *text, int is_set) {
    char *p = NULL;
    if (is_set)
        p = text + 2;
    return p ? p[-1] : '-';
}

int main(void) {
    char abc[] = "abc", xyz[] = "xyz";
    struct text t = {abc, 3};
    struct stack s = {{5, 6, 7, 8}};
    reverse(&t);
    printf("%d %d %d %s\n", in_argument(table, 4), in_global_array(), in_member_array(&s, 3), abc);
    printf("%d %d %d\n", after_setting_again(abc, xyz), of_a_choice(abc, 0), of_a_choice(abc, 1));
    printf("%c%c%c", keeps_addressed(abc), keeps_with_setjmp(abc), keeps_two_bases(abc, xyz, 1));
    putchar(keeps_base_from_call(&t));
    putchar(keeps_changed_base(&t, xyz));
    keeps_unsequenced_change(&t, abc);
    printf(" %s %s %c%c\n", abc, xyz, keeps_tested_for_null(abc, 0), keeps_tested_for_null(abc, 1));
    return 0;
}
