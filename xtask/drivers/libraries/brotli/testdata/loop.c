#include <brotli/decode.h>

#include "loop.h"

long timed_loop(const unsigned char *packed, size_t size, int rounds) {
    uint8_t buffer[4096];
    long sum = 0;
    while (rounds--) {
        BrotliDecoderState *decoder = BrotliDecoderCreateInstance(NULL, NULL, NULL);
        const uint8_t *next_in = packed;
        size_t available_in = size;
        BrotliDecoderResult result;
        do {
            uint8_t *next_out = buffer;
            size_t available_out = sizeof buffer;
            result = BrotliDecoderDecompressStream(decoder, &available_in, &next_in, &available_out, &next_out, NULL);
            sum += sizeof buffer - available_out + buffer[0];
        } while (result == BROTLI_DECODER_RESULT_NEEDS_MORE_OUTPUT);
        BrotliDecoderDestroyInstance(decoder);
    }
    return sum;
}
