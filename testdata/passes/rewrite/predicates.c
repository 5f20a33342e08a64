#include <ctype.h>
#include <stdio.h>

// shows: if !?libc\.\w+\(\w+\) \{

// fires
static void tested(int c) { if (isspace(c)) puts("space"); }

// fires
static void compared(char c) { if (isdigit(c) == 0) puts("no digit"); }

// stays: the result is compared with another number
static void compared_with_one(int c) { if (isalpha(c) == 1) puts("one"); }

// stays: the result is ordered
static void ordered(int c) { if (isalpha(c) < 0) puts("negative"); }

// stays: the function gives more than a truth
static void converted(int c) { if (toupper(c)) puts("not zero"); }

int main(void) {
    tested(' '), tested(EOF), compared('1'), compared('\xe9');
    compared_with_one('a'), ordered('a'), converted('a');
    return 0;
}
