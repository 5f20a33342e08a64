/* Blocks of middling size are freed through copies of pointers that stay in a table. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum { COUNT = 1500, SIZE = 200000 };

static struct record { char text[SIZE]; } *records[COUNT];
static char *rows[COUNT];

static void drop(struct record *record) { free(record); }

int main(void) {
    long sum = 0;
    char **next = rows;
    for (int i = 0; i < COUNT; i++) {
        records[i] = malloc(sizeof(struct record));
        rows[i] = malloc(SIZE);
        memset(records[i]->text, 1, SIZE);
        memset(rows[i], 2, SIZE);
        sum += records[i]->text[i] + rows[i][i];
        drop(records[i]);
        free(*next++);
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%ld %d\n", sum, usage.ru_maxrss < 250000);
}
