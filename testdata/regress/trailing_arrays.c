/* A struct's last array used past its declared length, and rows walked as one array. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct vector { int count; short items[1]; };
struct name { int length; char text[4]; };

static const char rows[][4] = {{'a', 'b', 'c', 'd'}, {'e'}};

int main(void)
{
    struct vector *v = malloc(sizeof *v + 16 * sizeof(short));
    short *ninth = &v->items[8];
    *ninth = 9;
    struct name *n = malloc(sizeof *n + 16);
    char *tail = &n->text[10];
    *tail = 't';
    int column = 4;
    printf("%d %c %zu\n", v->items[8], n->text[10], strlen(&rows[0][column]));
    return 0;
}
