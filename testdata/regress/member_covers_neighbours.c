// A larger type that is laid over a member, and a row that is reached through a pointer, go on to the next members.
#include <stdio.h>

struct record { int kind; char *text; long tail; };
struct numbers { int kind; long text; long tail; };
struct table { int grid[2][3]; int rest[2]; };

int main(int argc, char **argv) {
    char text[] = "ab";
    struct record record = {1, text, 7};
    printf("%c %ld\n", record.text[1], ((struct numbers *)&record.kind)->tail);

    struct table table = {{{1, 2, 3}, {4, 5, 6}}, {7, 8}};
    int (*rows)[3] = table.grid;
    int *last = rows[1];
    printf("%d\n", last[argc + 2]);
    return 0;
}
