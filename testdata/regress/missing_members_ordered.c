// A member of what lies before an array, or at null, is below every real one.
#include <stdio.h>

struct entry { int id; char name[8]; };
struct item { int id; char label[8]; };
static struct entry entries[3];

static char *label_of(struct item *item) { return item->label; }

int main(int argc, char **argv) {
    int rounds = 0;
    for (int i = argc + 1; entries[i].name >= entries[0].name && rounds < 9; i--)
        rounds++;
    struct item item;
    printf("%d %d\n", rounds, label_of(NULL) < label_of(&item));
    return 0;
}
