#include <stdio.h>

#define SCALE 5
#include "duplicates/shared.h"

Function first_negated(void) { return negated; }

int main(void) {
    printf("%d %d %d %d %d\n", twice(1), four_times(1), scaled(1), add(1), ticket());
    print_other();
    return 0;
}
