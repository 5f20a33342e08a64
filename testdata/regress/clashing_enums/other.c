#include <stdio.h>

enum state { IDLE = 5, BUSY = 9 };
struct job { enum state state; };
enum __attribute__((packed)) colour { RED, GREEN };
enum second { ON, OFF };
struct lamp { enum second power; };

void other(void) {
    struct job job = {BUSY};
    enum state state = job.state;
    struct lamp lamp = {OFF};
    enum second power = lamp.power;
    enum colour colour = (enum colour)300;
    enum colour row[2] = {GREEN, colour};
    printf("%d %d %d %d\n", state, power, colour, ((unsigned char *)row)[1]);
}
