// A signed number that has wrapped is negative, whatever it was made of.
#include <limits.h>
#include <stdio.h>

static volatile int least = INT_MIN, greatest = INT_MAX;

int main(void) {
    int low = least, high = greatest & 0x7fffffff;
    int size = low >= 0 ? low : -low;
    int next = high + 12345;
    printf("%d %d\n", (unsigned)size > (unsigned)high, (unsigned)next > (unsigned)high);
}
