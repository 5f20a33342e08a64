#include <stdio.h>

int main(int argc, char **argv) {
    char own[] = "xyz", text[] = "abcd", *cursor = text + 2, **other = &cursor;
    *other = *other - 1;
    char *p = argc > 0 ? *other + 2 : own + 2;
    printf("%c\n", p[-1]);
    return 0;
}
