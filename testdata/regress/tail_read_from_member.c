// The library reads on from the member before the tail.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct S {
    struct S *next;
    int len;
    char data[];
} S;

static S *make(const char *t) {
    S *s = malloc(sizeof *s + strlen(t) + 1);
    s->next = 0;
    s->len = strlen(t);
    strcpy(s->data, t);
    return s;
}

int main(void) {
    S *s = make("hello");
    fwrite(&s->len, 1, 4 + s->len, stdout);
}
