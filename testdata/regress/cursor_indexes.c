/* Pointers that step back or are compared, with and without one slice that they all start from. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void reverse(char *text)
{
    char *last = text + strlen(text) - 1;
    while (text < last) {
        char held = *text;
        *text++ = *last;
        *last-- = held;
    }
}

static int sum_of_growing(int rounds)
{
    int *items = calloc(2, sizeof *items), *previous = NULL, total = 0;
    for (int round = 1; round <= rounds; round++) {
        int *fresh = calloc(round + 1, sizeof *fresh);
        int *at = fresh + round;
        at[-1] = round;
        if (round > 1)
            total += previous[-1];
        previous = at;
    }
    int *end = items + 2;
    items = realloc(items, 4 * sizeof *items);
    end = items + 4;
    *--end = 5;
    return total + items[3];
}

int main(void)
{
    char words[] = "stressed", empty[] = "", numbers[] = "12 0x1f -7.5 end";
    reverse(words);
    reverse(words + 4);
    reverse(empty);
    char *at = numbers, *stop;
    long first = strtol(at, &at, 0), second = strtol(at, &stop, 0);
    double third = strtod(stop, &at);
    printf("%s %d %ld %ld %g [%s] %td\n", words, sum_of_growing(5), first, second, third, at, at - stop);
    return 0;
}
