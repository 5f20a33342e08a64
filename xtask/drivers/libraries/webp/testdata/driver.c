#include <webp/decode.h>
#include <webp/encode.h>

#include "../../support/driver.h"

enum { WIDTH = 96, HEIGHT = 64, STRIDE = 4 * WIDTH, PIECE = 200 };

static uint8_t picture[HEIGHT * STRIDE], decoded[HEIGHT * STRIDE];

static void encode_in_one_call(const char *path, int width, int height, int is_lossless) {
    uint8_t *file;
    size_t size = is_lossless ? WebPEncodeLosslessRGBA(picture, width, height, STRIDE, &file)
                              : WebPEncodeRGBA(picture, width, height, STRIDE, 75, &file);
    printf("%zu bytes: %08x\n", size, checksum(file, size));
    save(path, file, size);
    WebPFree(file);
}

static int print_piece(const uint8_t *bytes, size_t size, const WebPPicture *source) {
    printf("%zu bytes: %08x\n", size, checksum(bytes, size));
    return 1;
}

static void encode_to_writer(void) {
    WebPConfig config;
    WebPPicture source;
    CHECK(WebPConfigPreset(&config, WEBP_PRESET_DRAWING, 60) && WebPPictureInit(&source));
    config.method = 2;
    source.width = WIDTH;
    source.height = HEIGHT;
    source.writer = print_piece;
    CHECK(WebPPictureImportRGBA(&source, picture, STRIDE) && WebPEncode(&config, &source));
    WebPPictureFree(&source);
}

static void decode_in_one_call(const char *path) {
    size_t size;
    uint8_t *file = (uint8_t *)load(path, &size);
    int width, height;
    CHECK(WebPGetInfo(file, size, &width, &height));
    CHECK(WebPDecodeRGBAInto(file, size, decoded, sizeof decoded, STRIDE));
    printf("%d by %d: %08x\n", width, height, checksum(decoded, sizeof decoded));
}

static void decode_incrementally(const char *path) {
    size_t size;
    uint8_t *file = (uint8_t *)load(path, &size);
    memset(decoded, 0, sizeof decoded);
    WebPIDecoder *decoder = WebPINewRGB(MODE_RGBA, decoded, sizeof decoded, STRIDE);
    for (size_t done = 0; done < size; done += PIECE) {
        VP8StatusCode status = WebPIAppend(decoder, file + done, MIN(PIECE, size - done));
        printf("status %d: %08x\n", status, checksum(decoded, sizeof decoded));
    }
    WebPIDelete(decoder);
}

int main(void) {
    fill_with_picture(picture, WIDTH, HEIGHT);
    save("picture.rgba", picture, sizeof picture);
    section("encode");
    encode_in_one_call("lossy.webp", WIDTH, HEIGHT, 0);
    encode_in_one_call("lossless.webp", WIDTH, HEIGHT, 1);
    encode_in_one_call("icon.webp", 32, 32, 0);
    encode_in_one_call("dot.webp", 4, 4, 0);
    section("writer");
    encode_to_writer();
    section("decode");
    decode_in_one_call("lossy.webp");
    decode_in_one_call("lossless.webp");
    section("incremental");
    decode_incrementally("lossy.webp");
    decode_incrementally("lossless.webp");
}
