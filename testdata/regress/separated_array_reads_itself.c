#include <stdio.h>
int main(void) {
    int k = 0;
again:;
    int s[2] = {k ? s[1] : 1, 2};
    for (int i = 0; i < 2; i++) { s[0] += s[1]; s[1] += s[0]; }
    if (!k++) goto again;
    printf("%d\n", s[0]);
}
