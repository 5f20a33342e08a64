#include <stdio.h>
#include <string.h>

static void advance(const char ***p) { (*p)++; }

/* Go's compiler takes a `**byte` and a `*byte` to point to different memory. */
int main(void) {
    const char *words[6] = {"a", "b", "c", "d", "e", "f"};
    const char **from = words, **to = words;
    advance(&to);
    puts(*from);
    int count = 3;
    memmove(to, from, sizeof *words * count);
    for (int i = 0; i < 6; i++) fputs(words[i], stdout);
    to[1] = "x";
    memcpy(to + 1, from, sizeof *words * (count - 2));
    puts(to[1]);
    to[2] = "y";
    memset(to + 2, 0, sizeof *words * (count - 2));
    puts(to[2] ? to[2] : "null");
    return 0;
}
