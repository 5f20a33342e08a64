/* An old-style wrapper that returns char *, one that does more than forward, and ?: as a condition. */
#include <stdio.h>
#include <stdlib.h>

struct node { int value; struct node *next; };

static int requests;

static char *allocate(size_t size)
{
    char *block;
    if ((block = (char *)malloc(size)) == NULL) {
        puts("out of memory");
        exit(1);
    } else {
        return block;
    }
}

static char *counted(size_t size)
{
    char *block = malloc(size);
    if (!block)
        exit(1);
    else
        requests++;
    return block;
}

int main(void)
{
    struct node *list = NULL, *at;
    for (int i = 0; i < 3; i++) {
        at = (struct node *)allocate(sizeof *at);
        at->value = i;
        at->next = list;
        list = at;
    }
    char *text = allocate(2), *other = counted(1);
    text[0] = *other = 'x';
    text[1] = 0;
    for (at = list; at == NULL ? 0 : at->value != 1; at = at->next)
        printf("%d ", at->value);
    printf("%s %d %d\n", text, requests, !(at == NULL ? 0 : at->value));
    return 0;
}
