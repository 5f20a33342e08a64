#include <stdio.h>
typedef int V __attribute__((vector_size(16)));
static V v = {1, 2, 3, 4};
static V f(void) { v += 10; return (V){1, 1, 1, 1}; }
static _Complex double z = 1;
static _Complex double c(void) { z += 10; return 1; }
static _Complex long double w = 1;
static _Complex long double l(void) { w += 10; return 1; }
int main(void) {
    printf("%d\n", (v - f())[0]);
    printf("%g\n", __real__(z - c()));
    printf("%Lg\n", __real__(w - l()));
}
