// A call that becomes a Go operator still reads its arguments before a later call changes them.
#include <stdio.h>
#include <string.h>

static const char *name = "bbb";

static _Bool rename_to(const char *text) {
    name = text;
    return 1;
}

static size_t shorten(void) {
    name = "b";
    return 10;
}

int main(void) {
    printf("%d\n", (strcmp(name, "bbb") == 0) == rename_to("aaaa"));
    printf("%d\n", (0 == strcmp(name, "aaaa")) + rename_to("ccccc"));
    printf("%zu\n", strlen(name) - shorten() + 20);
    return 0;
}
