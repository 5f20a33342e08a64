#include <stdio.h>

static int table[4] = {1, 2, 4, 8}, other[4] = {16, 32, 64, 128};
struct reader { int *next; };
struct lent { int *next; };
struct watched { int *volatile next; };
struct found { int *next; };
static struct found the_found;
static int searches;

static struct found *find(void) { return searches++, &the_found; }
static int **volatile address;

// shows: NextPos

// fires
static int in_member(struct reader *r) {
    r->next++;
    return r->next[-1];
}

// stays: the member's address is taken
static int addressed(struct lent *r) {
    address = &r->next;
    ++*address;
    return r->next[-1];
}

// stays: it is volatile
static int is_volatile(struct watched *r) {
    r->next++;
    return r->next[-1];
}

// stays: a call finds the struct
static int by_call(void) {
    find()->next++;
    return find()->next[-1];
}

// shows: ^\(s \[\]int32, p int\)

// fires
static int same_base(int *s, int *p) { return p[-1] + (p > s + 1); }

// stays: one call passes two bases
static int two_bases(int *s, int *p) { return p[-1] + s[1]; }

int main(int argc, char **argv) {
    the_found.next = table + argc;
    printf("%d %d ", in_member(&(struct reader){table + argc}), addressed(&(struct lent){table + argc}));
    printf("%d %d ", is_volatile(&(struct watched){table + argc}), by_call());
    printf("%d %d %d ", searches, same_base(table, table + argc), same_base(other, other + argc + 1));
    printf("%d %d\n", two_bases(table, table + argc), two_bases(table, other + argc));
    return 0;
}
