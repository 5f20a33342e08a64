#include <stdio.h>

static int before_second(char **other, int take) {
    char own[] = "xyz";
    char *p = take ? *other + 2 : own + 2;
    return p[-1];
}

int main(void) {
    char text[] = "abcd", *cursor = text + 2;
    cursor--;
    printf("%c %c\n", before_second(&cursor, 1), before_second(&cursor, 0));
    return 0;
}
