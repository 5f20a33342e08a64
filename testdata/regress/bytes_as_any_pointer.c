/* Before `void *`, a `char *` or an `int *` stood for any pointer. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct word { char *text; struct word *next; };
static unsigned long total;
static char *take(unsigned long size) {
    char *block;
    block = malloc(size);
    if (block) total += size;
    return block;
}
static void give_back(char *block) {
    if (block == NULL) puts("nothing");
    else total++, free(block);
}
static char *grow(char *old, unsigned long used, unsigned long size) {
    char *block = take(size);
    if (block != NULL) memcpy(block, old, used);
    give_back(old);
    return block;
}
static int *checked(int size) {
    int *block = (int *)malloc(size);
    if (block == NULL) exit(1);
    return block;
}
int main(void) {
    struct word **words = (struct word **)take(2 * sizeof *words);
    for (int i = 0; i < 2; i++) {
        words[i] = (struct word *)checked(sizeof(struct word));
        words[i]->text = strcpy(take(8), i ? "one" : "zero");
    }
    words = (struct word **)grow((char *)words, 2 * sizeof *words, 4 * sizeof *words);
    words[1]->text = grow(words[1]->text, 4, 20);
    printf("%s %s %lu\n", words[0]->text + 1, strcat(words[1]->text, " more than eight"), total);
    give_back((char *)words[0]);
    give_back(NULL);
}
