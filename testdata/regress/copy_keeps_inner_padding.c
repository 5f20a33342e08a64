// A copy of a struct includes the padding that the program sees in a member.
#include <stdio.h>
#include <string.h>
typedef struct { char c; int i; } S;
typedef struct { S s; } W;
int main(void) {
    W a, b;
    memset(&a.s, 1, sizeof a.s);
    memset(&b.s, 2, sizeof b.s);
    memcpy(&b, &a, sizeof a);
    printf("%d\n", memcmp(&a.s, &b.s, sizeof a.s) == 0);
}
