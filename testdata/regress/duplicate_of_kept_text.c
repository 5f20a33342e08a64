/* The copy of a string that the library keeps is Go's own. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
struct pair { char *name; int *values; };
static void *duplicate(const void *original, size_t size) { return memcpy(malloc(size), original, size); }
static char *copy_text(const char *text) { return duplicate(text, strlen(text) + 1); }
int main(void) {
    int numbers[] = {3, 4, 5};
    setenv("WORD", "kept", 1);
    struct pair pair = {copy_text(getenv("WORD")), duplicate(numbers, sizeof numbers)};
    struct pair *other = duplicate(&pair, sizeof pair);
    pair.name = copy_text("literal");
    other->name[0] = 'w';
    printf("%s %s %d\n", pair.name, other->name, other->values[2]);
}
