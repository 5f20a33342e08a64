/* A dead branch that a label enters, and float constants that round at each step. */
#include <stdio.h>

void defined_nowhere(void);

static void enter(int which)
{
    switch (which) {
    case 0:
        if (0) {
            defined_nowhere();
        case 1:
            puts("entered");
        }
    }
}

int main(void)
{
    enter(1);
    printf("%.1f %.9f\n", 16777215.0f + 2.0f, 1.0f / 3.0f);
    return 0;
}
