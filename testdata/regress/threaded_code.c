/* Copies of a fetch are shared only as far as they are alike, and a table goes only if it can. */
#include <stdio.h>

static int traced;

static int uneven_fetches(const signed char *pc)
{
    static const void *const table[8] = {[0 ... 7] = &&other, [1] = &&one, [2] = &&two, [3] = &&three, [0] = &&end};
    int op, sum = 0;
#define FETCH if (sum & 1) traced++; ({ goto *table[op = *pc++]; });
    for (;;) {
        sum += 3;
        FETCH
    one: {
        int twice = op * 2;
        sum += twice;
        FETCH
    }
    two:
        sum += 3;
        FETCH
    three:
        if (sum > 9)
            goto *table[op = *pc++];
        if (sum & 2) traced++;
        goto *table[op = *pc++];
    other:
        if (op == 7)
            continue;
        do { if (op == 6) break; sum *= op; FETCH } while (0);
        sum--;
        FETCH
    }
end:
    return sum;
}

static int table_read_twice(const char *pc)
{
    static void *table[] = {&&end, &&count};
    int n = 0;
    void *saved = table[1];
    goto *table[*pc++];
count:
    if (++n == 2)
        goto *saved;
    goto *table[*pc++];
end:
    return n;
}

static int table_patched(const char *pc)
{
    static void *table[] = {&&end, &&patch};
    int n = 0;
    goto *table[*pc++];
patch:
    n++;
    table[1] = &&patched;
    goto *table[*pc++];
patched:
    n += 10;
    goto *table[*pc++];
end:
    return n;
}

static int direct(void)
{
    void *code[] = {&&twice, &&more, &&twice, &&end}, **pc = code;
    int n = 1;
    goto **pc++;
twice:
    n *= 2;
    goto **pc++;
more:
    n++;
    goto **pc++;
end:
    return n;
}

int main(void)
{
    static const signed char code[] = {3, 1, 2, 3, 4, 7, 6, 5, 3, 1, 0};
    int sum = uneven_fetches(code);
    printf("%d %d\n", sum, traced);
    printf("%d %d %d\n", table_read_twice("\1\1\1"), table_patched("\1\1\1"), direct());
    return 0;
}
