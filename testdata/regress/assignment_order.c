/* gcc finds a destination before a bare call on the right, and after any other right side. */
#include <stdio.h>

static int cells[4], *at = cells, step;

static int advance(void)
{
    at++;
    return 7;
}

static int next_step(void) { return ++step; }

int main(void)
{
    *at = advance();
    *at = advance() + 1;
    cells[next_step()] = next_step() * 10;
    step = 0;
    cells[next_step()] += next_step();
    printf("%d %d %d %d\n", cells[0], cells[1], cells[2], cells[3]);

    __int128 wide = 5;
    switch (wide) {
    case 1 ... 9:
        puts("in range");
    }
    return 0;
}
