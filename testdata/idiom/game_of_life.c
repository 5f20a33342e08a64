/* Conway's Life on a torus. */
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define ROWS 6
#define COLS 8

typedef bool Board[ROWS][COLS];

static int neighbours(Board board, int row, int col)
{
    int count = 0;
    for (int dr = -1; dr <= 1; dr++)
        for (int dc = -1; dc <= 1; dc++)
            if ((dr || dc) && board[(row + dr + ROWS) % ROWS][(col + dc + COLS) % COLS])
                count++;
    return count;
}

static void step(Board board)
{
    Board next;
    for (int r = 0; r < ROWS; r++) {
        for (int c = 0; c < COLS; c++) {
            int n = neighbours(board, r, c);
            next[r][c] = n == 3 || (n == 2 && board[r][c]);
        }
    }
    memcpy(board, next, sizeof next);
}

static void print_row(const bool *row)
{
    for (int c = 0; c < COLS; c++)
        putchar(row[c] ? '#' : '.');
    putchar('\n');
}

int main(void)
{
    Board board;
    memset(board, 0, sizeof board);
    board[0][1] = board[1][2] = board[2][0] = board[2][1] = board[2][2] = true;
    int generations = 9;
    while (generations--)
        step(board);
    print_row(board[0]);
    for (int r = 1; r < ROWS; r++)
        print_row(board[r]);
    return 0;
}
