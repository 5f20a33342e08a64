// Two structs in a union overlap in part.
#include <stdio.h>
#include <string.h>
typedef struct { long a, b, c, d, e; } S;
union { struct { S s; long t; } x; struct { long t; S s; } y; } u = {{{1, 2, 3, 4, 5}, 6}};
int main(void) {
    memmove(&u.y.s, &u.x.s, sizeof(S));
    printf("%ld %ld %ld %ld %ld\n", u.y.s.a, u.y.s.b, u.y.s.c, u.y.s.d, u.y.s.e);
}
