#include <webp/decode.h>

#include "loop.h"

long timed_loop(const unsigned char *file, size_t size, int rounds) {
    static uint8_t pixels[4 * 32 * 32];
    long sum = 0;
    while (rounds--) {
        int width, height;
        WebPGetInfo(file, size, &width, &height);
        WebPDecodeRGBAInto(file, size, pixels, sizeof pixels, 4 * width);
        sum += pixels[4 * width * height - 2];
    }
    return sum;
}
