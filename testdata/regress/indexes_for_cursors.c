/* A cursor becomes an index only if that keeps its slice, its null and its freedom to leave the slice. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int row_a[4] = {1, 2, 3, 4}, row_b[4] = {5, 6, 7, 8};
static int (*current_row)[4] = &row_a;
static void try_global_row(void) {
    int *p = *current_row + 3;
    current_row = &row_b;
    p--;
    printf("%d\n", *p);
}

struct grid { int (*row)[4]; };
static int member_row(struct grid *g) {
    int *p = *g->row + 3;
    g->row = &row_b;
    p--;
    return *p;
}
static void try_member_row(void) {
    struct grid g = {&row_a};
    printf("%d\n", member_row(&g));
}

static void try_local_row(void) {
    int (*row)[4] = &row_a;
    int *p = *row + 3;
    row = &row_b;
    p--;
    printf("%d %d\n", *p, (*row)[0]);
}

static int new_maxima(const int *values, int count) {
    const int *last = NULL;
    int found = 0;
    for (const int *p = values; p < values + count; p++)
        if (p > last) { last = p; found++; }
    return found;
}
static void try_null_is_lowest(void) {
    int v[3] = {1, 2, 3};
    printf("%d\n", new_maxima(v, 3));
}

static int total(const int *values, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++) sum += values[i];
    return sum;
}
static int from_before_start(const int *values, int count) {
    const int *p = values + count;
    while (p >= values) p--;
    return total(p, 0);
}
static void try_slice_before_start(void) {
    int v[3] = {1, 2, 3};
    printf("%d %d\n", from_before_start(v, 3), total(v, 3));
}

static int from_past_end(const int *values, int count) {
    const int *p = values;
    while (p < values + count) p += 2;
    return total(p, 0);
}
static void try_slice_past_end(void) {
    int v[3] = {1, 2, 3};
    printf("%d\n", from_past_end(v, 3));
}

static int is_set(const int *one, int read) { return one ? (read ? *one : 1) : 0; }
static int element_outside(const int *values, int count) {
    const int *p = values + count;
    while (p >= values) p--;
    return is_set(p, 0);
}
static void try_element_outside(void) {
    int v[3] = {1, 2, 3};
    printf("%d\n", element_outside(v, 3));
}

static int not_above(double x) { return !(1.5 < x); }
static int not_positive(double x) { return !(0 < x); }
static void try_nan_literal_left(void) { printf("%d %d\n", not_above(NAN), not_positive(NAN)); }
static int not_above_sum(double x, double y) { return !(-1 + x < y); }
static void try_nan_sum_left(void) { printf("%d\n", not_above_sum(NAN, 1)); }
static double truncated(double x) { return (double)(long)(-0.5 + x); }
static void try_truncation_kept(void) { printf("%g\n", truncated(3.25)); }
static unsigned low_word(double x) { return (int)(long)(-1 + x); }
static void try_truncation_wraps(void) { printf("%u\n", low_word(5e9)); }

struct text { char *bytes; };
static int set_in_branch(struct text *t, char *other, int change) {
    char *p = t->bytes + 2;
    t->bytes = change ? other : t->bytes;
    p--;
    return *p;
}
static void try_member_branch(void) {
    char a[] = "abc", b[] = "xyz";
    struct text t = {a};
    printf("%c\n", set_in_branch(&t, b, 1));
}

static int stepped_member(struct text *t) {
    char *p = t->bytes + 1;
    t->bytes++;
    p--;
    return *p;
}
static void try_member_stepped(void) {
    char a[] = "abc";
    struct text t = {a};
    printf("%c\n", stepped_member(&t));
}

static int other_element(struct text *t, struct text *all, int i, char *other) {
    char *p = t->bytes + 2;
    all[i++].bytes = i ? other : other + 1;
    p--;
    return *p;
}
static void try_member_of_element(void) {
    char a[] = "abc", b[] = "xyz";
    struct text t[1] = {{a}};
    printf("%c\n", other_element(t, t, 0, b));
}

static void try_initialised_again(void) {
    char a[] = "abc", b[] = "xyz", *p = a;
    int round = 0;
again:;
    char *base = round ? b : a;
    if (!round++) { p = base + 2; goto again; }
    p--;
    printf("%c\n", *p);
}

static int declared_again(char *a, char *b) {
    int round = 0;
    char *p;
    for (;;) {
        char *base = round ? b : a;
        if (round++) break;
        p = base + 2;
    }
    p--;
    return *p;
}
static void try_declared_in_loop(void) {
    char a[] = "abc", b[] = "xyz";
    printf("%c\n", declared_again(a, b));
}

static int set_after_copy(char *a) {
    char *base = NULL;
    char *p = base;
    base = a;
    if (p) p--;
    return p == NULL;
}
static void try_base_set_later(void) {
    char a[] = "abc";
    printf("%d\n", set_after_copy(a));
}

static int in_condition(char **words) {
    char *word, *p;
    int n = 0, sum = 0;
    while ((word = words[n])) {
        if (n++) sum = sum * 256 + *--p;
        p = word + 2;
    }
    return sum;
}
static void try_base_in_condition(void) {
    char a[] = "abc", b[] = "xyz", *w[] = {a, b, NULL};
    printf("%x\n", in_condition(w));
}

static int in_step(char **words) {
    int sum = 0, n = 0;
    char *word = words[0];
    for (char *p = word + 1; n < 1; word = words[++n], sum += *--p) {}
    return sum;
}
static void try_base_in_step(void) {
    char a[] = "abc", b[] = "xyz", *w[] = {a, b, NULL};
    printf("%x\n", in_step(w));
}

static int in_switch(char *base, char *other, int k) {
    char *p = base + 2;
    switch (k) { case 0: base = other; case 1: p--; }
    return *p + base[0];
}
static void try_base_in_switch(void) {
    char a[] = "abc", b[] = "xyz";
    printf("%d\n", in_switch(a, b, 0));
}

static void try_base_by_strtol(void) {
    char text[] = "12 34", *at = text;
    char *p = at + 1;
    long n = strtol(at, &at, 10);
    p--;
    printf("%ld %c %s\n", n, *p, at);
}

static void try_base_reallocated(void) {
    int *items = calloc(4, sizeof *items), *p = items + 3;
    p--; *p = 7;
    int *old = items;
    items = calloc(4, sizeof *items);
    printf("%d %d %d\n", *p, items[2], old[2]);
}

static long null_distance(char *text, int use) {
    char *start = NULL, *end = NULL;
    if (use) { start = text; end = text + 3; end--; }
    return end - start;
}
static void try_null_distance(void) {
    char a[] = "abc";
    printf("%ld %ld\n", null_distance(a, 0), null_distance(a, 1));
}

static int null_base(const int *values, int count) {
    int sum = 0;
    for (const int *p = values + count; p > values;) sum += *--p;
    const int *end = values + count;
    return sum + (end > values) + total(end, 0) + (end == NULL);
}
static void try_null_base(void) {
    int v[2] = {1, 2};
    printf("%d %d\n", null_base(NULL, 0), null_base(v, 2));
}

struct owned { char *bytes; };
static int after_free(struct owned *o) {
    char *p = o->bytes + 2;
    free(o);
    p--;
    return *p;
}
static void try_owner_freed(void) {
    char a[] = "abc";
    struct owned *o = malloc(sizeof *o);
    o->bytes = a;
    printf("%c\n", after_free(o));
}

struct node { struct node *next; char name[4]; };
static int previous_name(struct node *n) {
    char *p = n->name + 2;
    n = n->next;
    p--;
    return *p + n->name[0];
}
static void try_owner_moves(void) {
    struct node b = {0, "xyz"}, a = {&b, "abc"};
    printf("%d\n", previous_name(&a));
}

static int swapped(char *a, char *b) {
    char *p = a + 2, *held = a;
    a = b; b = held;
    p--;
    return *p + a[0] + b[0];
}
static void try_bases_swapped(void) {
    char a[] = "abc", b[] = "xyz";
    printf("%d\n", swapped(a, b));
}

static void try_constant_past_end(void) {
    int a[3] = {1, 2, 3}, n = row_a[0] < 0;
    if (n) n = (a + sizeof a / sizeof a[0] - 1)[1];
    printf("%d %d\n", n, (a + sizeof a / sizeof a[0])[-1]);
}
static long from_negative(const char *text, int i) { const char *p = text + (-1 + i), *end = text + 5; p--; return end - p; }
static void try_negative_first(void) {
    char t[] = "abcdef";
    printf("%ld\n", from_negative(t, 3));
}

int main(void) {
    try_global_row();
    try_member_row();
    try_local_row();
    try_null_is_lowest();
    try_slice_before_start();
    try_slice_past_end();
    try_element_outside();
    try_nan_literal_left();
    try_nan_sum_left();
    try_truncation_kept();
    try_truncation_wraps();
    try_member_branch();
    try_member_stepped();
    try_member_of_element();
    try_initialised_again();
    try_declared_in_loop();
    try_base_set_later();
    try_base_in_condition();
    try_base_in_step();
    try_base_in_switch();
    try_base_by_strtol();
    try_base_reallocated();
    try_null_distance();
    try_null_base();
    try_owner_freed();
    try_owner_moves();
    try_bases_swapped();
    try_constant_past_end();
    try_negative_first();
    return 0;
}
