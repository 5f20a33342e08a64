// Two arrays in a union overlap in part.
#include <stdio.h>
#include <string.h>
union { struct { int s[9]; int t; } x; struct { int t; int s[9]; } y; } u = {{{1,2,3,4,5,6,7,8,9}}};
int main(void) {
    memmove(&u.y.s, &u.x.s, sizeof u.x.s);
    for (int i = 0; i < 9; i++) printf("%d ", u.y.s[i]);
    puts("");
}
