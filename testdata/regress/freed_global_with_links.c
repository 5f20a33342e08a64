// Freeing through a global clears both the global and the block's links.
#include <stdio.h>
#include <stdlib.h>

struct chunk {
    struct chunk *next;
    int used;
    char bytes[2000];
};
static struct chunk *chunks;

int main(void) {
    for (int i = 1; i <= 3; i++) {
        struct chunk *added = calloc(1, sizeof *added);
        added->used = i;
        added->next = chunks;
        chunks = added;
    }
    while (chunks) {
        struct chunk *next = chunks->next;
        printf("%d\n", chunks->used);
        free(chunks);
        chunks = next;
    }
    return 0;
}
