/* The rows of an array lie end to end, so a pointer made from one row reaches the others. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The row after the last one marks the end of the whole array. */
static void end_at_constant_row(void) {
    static int grid[2][2] = {{1, 2}, {3, 4}};
    int sum = 0;
    for (int *p = grid[0]; p < grid[2]; p++)
        sum += *p;
    printf("%d\n", sum);
}

/* The same holds through a pointer to rows, with a count known only at run time. */
static int sum_rows(int (*rows)[2], int count) {
    int sum = 0;
    for (int *p = rows[0]; p < rows[count]; p++)
        sum += *p;
    return sum;
}
static void end_at_variable_row(void) {
    int grid[2][2] = {{1, 2}, {3, 4}};
    printf("%d\n", sum_rows(grid, 2));
}

/* A row outside the array and a column outside the row can add up to an element. */
static int table[3][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}, {9, 10, 11, 12}};
static int *cell_address(int row, int column) {
    return table[row] + column;
}
static int cell_value(int row, int column) {
    int *cell = &table[row][column];
    return *cell;
}
static void row_outside_array(void) {
    printf("%d %d\n", *cell_address(-1, 5), cell_value(3, -1));
}

/* A search runs on through rows that have no terminator. */
static void search_across_rows(void) {
    char rows[3][3] = {"abc", "def", "gh"};
    char *letter = strchr(rows[0], 'e');
    printf("%c %d\n", *letter, (int)(letter - rows[0]));
    char *pair = strstr(rows[0], "fg");
    puts(pair ? pair : "none");
}

/* A string that fills its row ends in the next one. */
static void text_across_rows(void) {
    char rows[2][3] = {"abc", "d"};
    char *text = rows[0];
    puts(text);
}

/* An array of structs that hold only an array can be read as one flat array. */
struct vector {
    float v[3];
};
static float sum_floats(const float *p, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += p[i];
    return sum;
}
static void vectors_as_flat_array(void) {
    struct vector matrix[3] = {{{1, 2, 3}}, {{4, 5, 6}}, {{7, 8, 9}}};
    printf("%g\n", sum_floats(matrix[0].v, 9));
}

/* The addresses of members of elements past the end can be compared. */
struct entry {
    int key, value;
};
static int same_address(int *a, int *b) {
    return a == b;
}
static void members_past_the_end(void) {
    struct entry entries[2] = {{0}};
    int n = atoi("2");
    printf("%d %d\n", same_address(&entries[n].value, &entries[n + 1].value),
           same_address(&entries[n].key, &entries[n].key));
}

int main(void) {
    end_at_constant_row();
    end_at_variable_row();
    row_outside_array();
    search_across_rows();
    text_across_rows();
    vectors_as_flat_array();
    members_past_the_end();
    return 0;
}
