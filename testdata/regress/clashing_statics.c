/* Checks that two units keep their own statics and struct tags, and share their externals. */
#include <stdio.h>

struct state {
    int calls;
};

static struct state state;
int shared = 5;

double other_step(void);

static int step(void)
{
    return ++state.calls;
}

int main(void)
{
    step();
    other_step();
    double other = other_step();
    printf("%d %.1f %d\n", step(), other, shared);
    return 0;
}
