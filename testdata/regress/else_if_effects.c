/* Chains of `else if` whose conditions have side effects: a short one, and one too long to nest. */
#include <stdio.h>

static int calls;
static int next(int n) { return calls++, n - 1; }

static int stepped(int n) {
    if ((n = next(n)) < 0)
        return -1;
    else if ((n = next(n)) < 0)
        n = 10;
    else if (--n < 0) /* the third */
        n = 20;
    return n;
}

#define TRY(k) else if (n-- == 0) { int found = k; result = found + n; if (k == 5) goto last; }
#define TRY4(k) TRY(k) TRY(k + 1) TRY(k + 2) TRY(k + 3)

static int counted(int n) {
    int result;
    if (n < 0) result = -1;
    TRY4(1) TRY4(5) TRY4(9) TRY4(13) TRY4(17)
    else {
        result = 50;
    last:
        result += 100;
    }
    return result;
}

int main(void) {
    for (int n = -1; n < 22; n++) printf("%d %d\n", stepped(n), counted(n));
    printf("%d\n", calls);
    return 0;
}
