#include <xxhash.h>

#include "loop.h"

long timed_loop(int rounds) {
    unsigned char key[16] = {0};
    long sum = 0;
    for (int round = 0; round < rounds; round++) {
        key[0] = round;
        sum += XXH64(key, sizeof key, 0) & 0xff;
    }
    return sum;
}
