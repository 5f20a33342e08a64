/* A struct's assignment copies the elements of its tail that lie in its padding. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct entry { char *name; int length; char text[1]; };
static struct entry *make(char *text) {
    struct entry *entry = malloc(sizeof *entry + strlen(text) + 1);
    entry->name = "entry";
    strcpy(entry->text, text);
    return entry;
}
int main(void) {
    struct entry *from = make("abc"), *to = make("xyz");
    *to = *from;
    puts(to->text);
}
