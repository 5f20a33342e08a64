/* Small numbers mark deleted entries and the end of a table. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct entry { char *key; int *counts; };
#define DELETED ((struct entry *)1)
#define END ((void *)-1)
static int deep(int n, struct entry *entry) { volatile char pad[512] = {0}; return n ? deep(n - 1, entry) + pad[n] : entry == DELETED; }
int main(void) {
    struct entry *table[5] = {[4] = END};
    for (int i = 0; i < 3; i++) {
        table[i] = malloc(sizeof *table[i]);
        table[i]->key = strdup("key"), table[i]->counts = calloc(3, sizeof(int));
        table[i]->key[1] = '0' + i;
    }
    free(table[1]), table[1] = DELETED;
    for (int i = 0; table[i] != END; i++) {
        if (!table[i]) puts("empty");
        else if (deep(300, table[i])) puts("deleted");
        else printf("%s %d\n", table[i]->key, table[i]->counts[2]);
    }
}
