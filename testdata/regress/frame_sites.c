/* Off-heap locals get their storage late, which must still come before every path to a use. */
#include <stdint.h>
#include <stdio.h>

static uintptr_t kept;

static int keep(void *address) { kept = (uintptr_t)address; return 1; }
static int recall(void) { return *(int *)kept; }

static int outlives_its_last_mention(int n)
{
    int x;
    if (n) {
        x = n;
        keep(&x);
    }
    return n ? recall() : -1;
}

static int entered_at_a_case(int n)
{
    int x, y;
    switch (n) {
    case 0:
        x = 1;
        keep(&x);
    case 1:
        x = 7;
        keep(&x);
        break;
    case 2:
        y = 9;
        keep(&y);
    }
    return recall();
}

static int entered_at_a_label(int n)
{
    int x;
    if (n)
        goto inside;
    {
        x = 1;
    inside:
        x = 20 + n;
        keep(&x);
    }
    return recall();
}

static int repeated_by_a_jump(void)
{
    int x, rounds = 0;
again:
    if (rounds++ == 0)
        x = 0;
    keep(&x);
    x += 5;
    if (rounds < 4)
        goto again;
    return recall();
}

static int grouped(int n)
{
    char tag = 'a';
    double weight = 0.5;
    short count = 0;
    long total = 0;
    int type[2] = {0, 0};
    for (int i = 0; i < n; i++) {
        keep(&tag), keep(&weight), keep(&count), keep(&total), keep(type);
        tag++, weight *= 2, count++, total += i, type[i & 1]++;
    }
    keep(&weight);
    return tag + (int)weight + count + (int)total + type[1] + (int)(kept % sizeof weight);
}

#define EXIT(k) if (n == k) return x + k
static int many_returns(int n)
{
    int x = n * 100;
    keep(&x);
    EXIT(0); EXIT(1); EXIT(2); EXIT(3); EXIT(4); EXIT(5); EXIT(6); EXIT(7);
    EXIT(8); EXIT(9); EXIT(10); EXIT(11); EXIT(12); EXIT(13); EXIT(14); EXIT(15);
    return many_returns(n - 7) + x;
}

int main(void)
{
    printf("%d %d\n", outlives_its_last_mention(0), outlives_its_last_mention(4));
    for (int n = 0; n < 3; n++)
        printf("%d %d\n", entered_at_a_case(n), entered_at_a_label(n));
    printf("%d %d %d\n", repeated_by_a_jump(), grouped(5), many_returns(40));
    many_returns(3);
    uintptr_t first = kept;
    many_returns(15);
    printf("released: %d\n", first == kept);
    return 0;
}
