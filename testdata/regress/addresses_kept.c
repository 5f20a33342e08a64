/* Addresses that Go would lose: an array's end, a literal that is reached again, a link of no struct. */
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

struct counter { int value; };
struct link { struct link *next; };
struct owner { long value; struct link link; };

static int revisits_literal(void) {
    struct counter *now = NULL, *before;
    int round = 0;
again:
    before = now;
    now = &(struct counter){round++};
    if (round < 2) goto again;
    return now == before && before->value == 1;
}

static int at(int *middle, long index) { return middle[index]; }

static long hash(uint32_t a, uint32_t b) { return (long)((uint64_t)a * b) % 7; }

int main(int argc, char **argv) {
    int values[5] = {1, 2, 3, 4, 5}, sum = 0;
    for (int *value = values; value < *(&values + 1); value++) sum += *value;
    printf("%d %d\n", sum, revisits_literal());

    struct owner last = {2};
    struct owner *none = (struct owner *)((char *)last.link.next - offsetof(struct owner, link));
    struct link *link = &none->link;
    printf("%d\n", link == last.link.next);

    int table[16];
    for (int i = 0; i < 16; i++) table[i] = i;
    printf("%d\n", at(table + 8, hash(4000000000u, 4000000000u + argc)));
}
