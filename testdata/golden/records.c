#include <stdint.h>
#include <stdio.h>

struct point {
    int x, y;
};

struct flags {
    unsigned visible : 1;
    int layer : 4;
};

union number {
    float value;
    uint32_t bits;
};

static const struct point corners[] = {{0, 0}, {.y = 3}, {4, 3}};

static struct point shifted(struct point p, int by) {
    p.x += by;
    return p;
}

int main(void) {
    struct flags flags = {1, -3};
    union number one = {.value = 1.0f};
    struct point last = shifted(corners[2], flags.layer);
    flags.layer++;
    printf("%d %d %d %x\n", last.x, corners[1].y, flags.layer, one.bits);
    return 0;
}
