// gcc reads a struct argument last, also behind a comma.
#include <stdio.h>
typedef struct { int a, b; } T;
T x = {1}, y; int g = 1, v[2];
int m(void) { x.a += 5; return 1; }
int us(T s) { return s.a; }
int main(void) {
    v[m()] = us(g ? x : y); printf("cond %d\n", v[1]);
    x.a = 1;
    v[m()] = us((0, x)); printf("comma %d\n", v[1]);
}
