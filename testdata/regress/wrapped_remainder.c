// The remainder of a signed number that has wrapped may be a negative index.
#include <stdint.h>
#include <stdio.h>

static int seed = 1;

static int by_product(const int *middle) {
    seed = seed * 1103515245 + 12345;
    return middle[seed % 5];
}

static int by_sum(const int *middle, int rounds) {
    int32_t a = 1, b = 1, total = 0;
    for (int i = 0; i < rounds; i++) {
        int32_t next = a + b;
        a = b;
        b = next;
        total += middle[b % 5];
    }
    return total;
}

int main(void) {
    int first[9] = {1, 2, 3, 4, 5, 6, 7, 8, 9}, second[9] = {9, 8, 7, 6, 5, 4, 3, 2, 1}, total = 0;
    for (int i = 0; i < 20; i++)
        total += by_product(first + 4);
    printf("%d %d\n", total, by_sum(second + 4, 60));
    return 0;
}
