#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define GROW(p, n, room)                                \
    if (n == room) {                                    \
        room = room ? 2 * room : 4;                     \
        p = realloc(p, room * sizeof *p);               \
    }

struct stack {
    int *items;
    size_t count, room;
    const char *name;
};

struct point { int x, y; };

static char **words;
static int word_count, word_room;

static int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void start(struct stack *s) {
    s->room = 2;
    s->items = malloc(s->room * sizeof *s->items);
    if (!s->items) exit(1);
    s->count = 0;
}

// shows: append\(
// fires
static void push(struct stack *s, int value) {
    if (s->count >= s->room) {
        size_t room = s->room + s->room / 2 + 1;
        int *larger = realloc(s->items, room * sizeof *larger);
        if (larger == NULL) {
            fprintf(stderr, "no memory for %zu\n", room);
            exit(1);
        }
        s->items = larger;
        s->room = room;
    }
    s->items[s->count++] = value;
}

static int pop(struct stack *s) { return s->items[--s->count]; }

static void use_stack(void) {
    struct stack s = {.name = "numbers"};
    start(&s);
    for (int i = 0; i < 9; i++) push(&s, i * 7 % 10);
    qsort(s.items, s.count, sizeof *s.items, by_value);
    for (size_t i = 0; i + 1 < s.count; i++) s.items[i] += s.items[i + 1];
    if (s.count > 0) s.count--;
    int top = pop(&s);
    printf("%s %d %d %zu\n", s.name, top, s.items[s.count - 1], s.count);
    s.count = 0;
    push(&s, 5);
    free(s.items);
    printf("%zu\n", s.count);
}

// fires
static void add_word(const char *word) {
    GROW(words, word_count, word_room)
    words[word_count] = strdup(word);
    word_count++;
}

// fires
static int one_by_one(int n) {
    struct point *all = NULL;
    int count = 0;
    while (n--) {
        all = realloc(all, (count + 1) * sizeof *all);
        all[count++] = (struct point){n, -n};
    }
    for (int i = count - 1; i >= 0; i--) all[i].y += i;
    return count ? all[0].y : 0;
}

// stays: the capacity shows
static int shows_room(void) {
    int *p = NULL, n = 0, room = 0;
    for (int i = 0; i < 5; i++) {
        GROW(p, n, room)
        p[n++] = i;
    }
    return room + p[1];
}

// stays: it writes beyond the count
static int writes_ahead(void) {
    int *p = NULL, n = 0, room = 0;
    GROW(p, n, room)
    p[n++] = 1;
    p[2] = 9;
    return p[2];
}

// stays: it reads what it has popped
static int reads_popped(void) {
    int *p = NULL, n = 0, room = 0;
    GROW(p, n, room)
    p[n++] = 7;
    if (n) n--;
    return p[n];
}

// stays: the count may fall below 0
static int falls_below(int times) {
    int *p = NULL, n = 0, room = 0;
    GROW(p, n, room)
    p[n++] = 7;
    while (times--) n--;
    return n;
}

// stays: a pointer to an element outlasts a push
static int keeps_element(void) {
    int *p = NULL, n = 0, room = 0, *first = NULL;
    for (int i = 0; i < 4; i++) {
        GROW(p, n, room)
        p[n++] = i;
        if (!first) first = &p[0];
    }
    *first = 8;
    return p[0];
}

// stays: the buffer is replaced and the count is not
static int replaces_buffer(void) {
    int *p = NULL, n = 0, room = 0;
    GROW(p, n, room)
    p[n++] = 1;
    free(p);
    p = NULL;
    return n;
}

static int *ids, id_count, id_room;
static int next_id(void) { return id_count; }

// stays: the call for the value sees the count
static int sees_count(void) {
    GROW(ids, id_count, id_room)
    ids[id_count++] = next_id();
    return ids[id_count - 1];
}

// stays: it reads ahead of the count
static int looks_ahead(void) {
    int *p = NULL, n = 0, room = 0, rises = 0;
    GROW(p, n, room)
    p[n++] = 1;
    for (int i = 0; i < n; i++) {
        int next = p[i + 1];
        if (i + 1 < n && next > p[i]) rises++;
    }
    return rises;
}

// stays: a size of 0 gives null
static int shrinks_to_nothing(void) {
    int *p = NULL, n = 0, room = 0;
    GROW(p, n, room)
    p[n++] = 1;
    n = 0;
    p = realloc(p, n * sizeof *p);
    if (!p) return -1;
    return n;
}

struct copied { int *p, n, room; };

// stays: a copy of the struct shares the buffer
static int copies_struct(void) {
    struct copied a = {0}, b;
    for (int i = 0; i < 3; i++) {
        if (i == 2) b = a;
        GROW(a.p, a.n, a.room)
        a.p[a.n++] = i;
    }
    for (int i = 0; i < a.n; i++) a.p[i] = 5;
    return b.p[0];
}

static struct row { int *p, n; } rows[3];

// stays: a part of the size also picks the row
static int picks_row(void) {
    int row = 2;
    rows[row].p = realloc(rows[row].p, (rows[row].n + row) * sizeof(int));
    rows[row].p[rows[row].n++] = 1;
    return rows[2].n;
}

struct node { struct node **children; int n, room; };

// stays: it clears a child that it has popped
static int clears_popped(struct node *parent, struct node *child) {
    GROW(parent->children, parent->n, parent->room)
    parent->children[parent->n++] = child;
    parent->n--;
    parent->children[parent->n]->children = NULL;
    parent->children[parent->n]->n = 0;
    return parent->n;
}

// stays: the bound has wrapped before it is widened
static int wraps_bound(long i) {
    int *p = NULL;
    unsigned n = 0, room = 0;
    GROW(p, n, room)
    p[n++] = 7;
    n = 0;
    return i <= n - 1 ? p[i] : 0;
}

// stays: the subscript is only the low half of what was tested
static int cuts_subscript(long i) {
    int *p = NULL, n = 0, room = 0;
    GROW(p, n, room)
    p[n++] = 7;
    n = 0;
    return i < n ? p[(int)i] : 0;
}

// stays: the push belongs to a later growth
static int shrinks_then_grows(void) {
    int *p = malloc(sizeof *p), n = 0;
    p = realloc(p, n * sizeof *p);
    if (!p) puts("null");
    p = realloc(p, (n + 1) * sizeof *p);
    p[n++] = 2;
    return n;
}

// shows: append\(
// fires
static int tests_growth(void) {
    int *p = NULL, n = 0, room = 0;
    if (n == room) {
        room = room ? 2 * room : 4;
        p = realloc(p, room * sizeof *p);
        if (!p) return -1;
    }
    p[n++] = 1;
    return n;
}

// stays: doubling 0 makes no room
static int doubles_nothing(void) {
    int *p = malloc(0), n = 0, room = 0;
    if (n == room) {
        room *= 2;
        p = realloc(p, room * sizeof *p);
        if (!p) return -1;
    }
    p[n++] = 1;
    return n;
}

// stays: the capacity wraps to 0
static int squares_room(void) {
    int *p = NULL;
    unsigned n = 0, room = 0;
    for (int i = 0; i < 70000; i++) {
        if (n == room) {
            room = room ? room * room : 2;
            p = realloc(p, room * sizeof *p);
            if (!p) return -1;
        }
        p[n++] = i;
    }
    return n;
}

// stays: the test that differs has wrapped
static int differs_by_wrapping(void) {
    int *p = NULL, n = 0, room = 0;
    GROW(p, n, room)
    p[n++] = 7;
    n = 0;
    int last = n - 1;
    return (unsigned)last + 1L != n ? p[last + 1] : 0;
}

struct cell { int parts[2]; };
static struct cell *cells;
static int cell_count, cell_room;

// stays: it may run while a part of an element is being found
static int add_cell(void) {
    GROW(cells, cell_count, cell_room)
    cells[cell_count++] = (struct cell){{1, 2}};
    return 1;
}

static int sets_part(void) {
    add_cell();
    if (cell_count > 0) cells[0].parts[add_cell()] = 7;
    return cell_count > 0 ? cells[0].parts[1] : 0;
}

static int *last, last_count, last_room;
__attribute__((destructor)) static void report_last(void) { printf("%d\n", last_count); }
static int leave(void) { exit(0); }

// stays: a destructor sees the count
static void exits_in_push(void) {
    GROW(last, last_count, last_room)
    last[last_count++] = leave();
}

int main(void) {
    use_stack();
    add_word("one");
    add_word("two");
    for (int i = 0; i < word_count; i++) puts(words[i]);
    printf("%d %d %d %d\n", one_by_one(5), shows_room(), writes_ahead(), reads_popped());
    printf("%d %d %d %d\n", falls_below(3), keeps_element(), replaces_buffer(), copies_struct());
    printf("%d %d %d\n", sees_count(), looks_ahead(), shrinks_to_nothing());
    struct node parent = {0}, child = {0};
    printf("%d %d %d\n", picks_row(), clears_popped(&parent, &child), wraps_bound(0));
    printf("%d %d\n", cuts_subscript(-(1L << 32)), shrinks_then_grows());
    printf("%d %d %d\n", tests_growth(), doubles_nothing(), sets_part());
    printf("%d %d\n", squares_room(), differs_by_wrapping());
    exits_in_push();
}
