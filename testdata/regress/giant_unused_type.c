/* A type larger than Go's address space may still be measured. */
#include <stddef.h>
#include <stdio.h>

typedef char ocean[1L << 60];
struct planet { ocean water; int moons; };

int main(void)
{
    printf("%zu %zu\n", sizeof(ocean), offsetof(struct planet, moons));
    return 0;
}
