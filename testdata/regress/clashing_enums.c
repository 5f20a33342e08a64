// Each file has its own enums and structs, under the same names.
#include <stdio.h>

enum state { IDLE, BUSY };
struct job { enum state state; };
enum colour { RED, GREEN };
enum first { ON, OFF };
struct lamp { enum first power; };

void other(void);

int main(void) {
    struct job job = {BUSY};
    struct lamp lamp = {OFF};
    enum colour colour = (enum colour)300;
    enum colour row[2] = {GREEN, colour};
    printf("%d %d %d %d\n", job.state, lamp.power, colour, ((unsigned char *)row)[5]);
    other();
}
