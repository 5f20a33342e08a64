// A postfix update in an initialiser stays on its side of each sequence point.
#include <stdio.h>
static int sign_length(const char *s, int n) {
    int i = 0;
    int negative = i < n && s[i++] == '-';
    return negative ? -i : i;
}
int main(void) {
    int a[2] = {1, 0}, i = 0;
    int both = a[i++] && a[i];
    int j = 0;
    int list[2] = {j++, j};
    printf("%d %d %d\n", sign_length("", 0), both, list[1]);
}
