// The library writes on from the array before the tail.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    void *o;
    int *p;
    char name[4];
    char rest[];
} S;

int main(void) {
    S *s = calloc(1, sizeof *s + 20);
    strcpy(s->name, "abcdefghijkl");
    puts(s->rest);
}
