/* Memory that holds a pointer to itself has no Go type, and a variable-length array keeps its place. */
#include <stdio.h>

int main(void)
{
    void *self = &self;
    int *seen[3], size = 4;
    for (int i = 0; i < 3; i++) {
        int scratch[size];
        seen[i] = scratch;
        if (i == 2)
            printf("%d %d\n", *(void **)self == self, seen[0] == scratch);
    }
    return 0;
}
