/* A handle comes out as a struct that has numbers in place of the other's pointer. */
#include <stdio.h>
#include <stdlib.h>

struct handle;
struct named { char *name; int count; };
struct padded { int low, high; int count; };

static int count_of(struct handle *handle) { return ((struct padded *)handle)->count; }

int main(int argc, char **argv) {
    char name[] = "abc";
    struct named *named = malloc(sizeof *named);
    named->name = name;
    named->count = 5;
    printf("%c %d\n", named->name[argc], count_of((struct handle *)named));
}
