#include <stdio.h>

enum { PUSH, ADD, SKIP, HALT = 5 };

static int interpret(const unsigned char *code)
{
    static void *handlers[] = {&&push, &&add, &&skip, &&skip, [HALT] = &&halt};
    int total = 0, last = 0, steps = 0;
#define NEXT do { steps++; goto *handlers[*code++]; } while (0)
    NEXT;
push:
    last = *code++;
    NEXT;
add:
    total += last;
    NEXT;
skip:
    code++;
    NEXT;
halt:
    return total * 100 + steps;
}

static unsigned stir(int rounds)
{
    unsigned state[3] = {1, 2};
    for (int i = 0; i < rounds; i++) {
        state[0] += state[1];
        state[1] ^= state[2] + 7;
        state[2] -= state[0];
    }
    return state[2];
}

static void multiply(int n, double a[2][2], double b[2][2], double c[2][2])
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            c[i][j] = 0;
            for (int k = 0; k < n; k++)
                c[i][j] += a[i][k] * b[k][j];
        }
}

int main(void)
{
    const unsigned char code[] = {PUSH, 4, ADD, 3, ADD, ADD, HALT};
    double a[2][2] = {{1, 2}, {3, 4}}, c[2][2];
    multiply(2, a, a, c);
    printf("%d %u %g\n", interpret(code), stir(9), c[1][0]);
    return 0;
}
