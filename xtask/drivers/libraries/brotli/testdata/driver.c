#include <brotli/decode.h>
#include <brotli/encode.h>

#include "../../support/driver.h"

enum { INPUT_PIECE = 3000, OUTPUT_PIECE = 700, WINDOW_BITS = 16 };

static uint8_t text[40000], packed[sizeof text], unpacked[sizeof text];

static size_t compress_in_pieces(int quality) {
    BrotliEncoderState *encoder = BrotliEncoderCreateInstance(NULL, NULL, NULL);
    BrotliEncoderSetParameter(encoder, BROTLI_PARAM_QUALITY, quality);
    BrotliEncoderSetParameter(encoder, BROTLI_PARAM_LGWIN, WINDOW_BITS);
    size_t consumed = 0, produced = 0;
    while (!BrotliEncoderIsFinished(encoder)) {
        size_t available_in = MIN(INPUT_PIECE, sizeof text - consumed), available_out = OUTPUT_PIECE;
        const uint8_t *next_in = text + consumed;
        uint8_t *next_out = packed + produced;
        int operation = available_in ? BROTLI_OPERATION_PROCESS : BROTLI_OPERATION_FINISH;
        CHECK(BrotliEncoderCompressStream(encoder, operation, &available_in, &next_in, &available_out, &next_out, NULL));
        consumed = next_in - text;
        produced = next_out - packed;
        printf("%zu in, %zu out\n", consumed, produced);
    }
    BrotliEncoderDestroyInstance(encoder);
    printf("packed: %08x\n", checksum(packed, produced));
    return produced;
}

static void decompress_in_pieces(size_t size) {
    BrotliDecoderState *decoder = BrotliDecoderCreateInstance(NULL, NULL, NULL);
    size_t consumed = 0, produced = 0;
    BrotliDecoderResult result;
    do {
        size_t available_in = MIN(INPUT_PIECE, size - consumed);
        size_t available_out = MIN(OUTPUT_PIECE, sizeof unpacked - produced);
        const uint8_t *next_in = packed + consumed;
        uint8_t *next_out = unpacked + produced;
        result = BrotliDecoderDecompressStream(decoder, &available_in, &next_in, &available_out, &next_out, NULL);
        consumed = next_in - packed;
        produced = next_out - unpacked;
        printf("result %d: %zu in, %zu out\n", result, consumed, produced);
    } while (result > BROTLI_DECODER_RESULT_SUCCESS);
    printf("%s: %08x\n", BrotliDecoderErrorString(BrotliDecoderGetErrorCode(decoder)), checksum(unpacked, produced));
    BrotliDecoderDestroyInstance(decoder);
}

int main(void) {
    fill_with_text((char *)text, sizeof text);
    save("text.txt", text, sizeof text);
    section("streams");
    for (int quality = 1; quality <= 11; quality += 5)
        decompress_in_pieces(compress_in_pieces(quality));

    section("whole");
    size_t size = sizeof packed, unpacked_size = sizeof unpacked;
    CHECK(BrotliEncoderCompress(5, WINDOW_BITS, BROTLI_MODE_TEXT, sizeof text, text, &size, packed));
    CHECK(BrotliDecoderDecompress(size, packed, &unpacked_size, unpacked));
    printf("%08x, %08x\n", checksum(packed, size), checksum(unpacked, unpacked_size));
    save("text.br", packed, size);

    section("damaged");
    memset(packed + 5, 0xff, 20);
    decompress_in_pieces(size);
}
