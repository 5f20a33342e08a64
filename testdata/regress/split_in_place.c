/* strtok and strtok_r on managed strings, and on one whose tokens are subtracted. */
#include <stdio.h>
#include <string.h>

int main(void)
{
    char table[] = ";a=1,,b=2;;c=3,", offsets[] = " x yy", *rows, *cells, *rest;
    for (char *row = strtok_r(table, ";", &rows); row; row = strtok_r(NULL, ";", &rows))
        for (char *cell = strtok_r(row, ",", &cells); cell; cell = strtok_r(NULL, ",", &cells))
            printf("[%s]", strtok(cell, "="));
    for (char *word = strtok_r(offsets, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        printf(" %td", word - offsets);
    printf(" %d\n", strtok(NULL, "=") != NULL);
    return 0;
}
