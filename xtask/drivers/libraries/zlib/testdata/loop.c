#include <zlib.h>

#include "loop.h"

long timed_loop(unsigned char *packed, unsigned size, int rounds) {
    unsigned char buffer[4096];
    long sum = 0;
    while (rounds--) {
        z_stream stream = {.next_in = packed, .avail_in = size};
        for (int status = inflateInit(&stream); status == Z_OK;) {
            stream.next_out = buffer;
            stream.avail_out = sizeof buffer;
            status = inflate(&stream, Z_NO_FLUSH);
            sum += sizeof buffer - stream.avail_out + buffer[0];
        }
        inflateEnd(&stream);
    }
    return sum;
}
