/* A cursor keeps its target when its source is replaced through another struct of the same layout. */
#include <stdio.h>

struct reader { char *text; int length; };
struct writer { char *output; int room; };

void *objects[2];

static char read_after_switch(char *next, int back) {
    struct reader *reader = objects[0];
    struct writer *writer = objects[1];
    char *at = reader->text + 2;
    writer->output = next;
    at -= back;
    return *at;
}

int main(int argc, char **argv) {
    char first[] = "abc", second[] = "xyz";
    struct reader reader = {first};
    struct writer writer = {second};
    objects[0] = &reader, objects[1] = &writer;
    putchar(read_after_switch(second, argc));
    objects[1] = &reader;
    putchar(read_after_switch(second, argc));
    printf("%c\n", writer.output[argc]);
}
