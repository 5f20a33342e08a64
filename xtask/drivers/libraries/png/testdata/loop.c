#include <png.h>
#include <string.h>

#include "loop.h"

static const unsigned char *unread;

static void take(png_structp png, png_bytep bytes, size_t size) {
    memcpy(bytes, unread, size);
    unread += size;
}

long timed_loop(const unsigned char *file, size_t size, int rounds) {
    unsigned char row[4 * 32];
    long sum = 0;
    while (rounds--) {
        png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
        png_infop info = png_create_info_struct(png);
        unread = file;
        png_set_read_fn(png, NULL, take);
        png_read_info(png, info);
        for (int rows = png_get_image_height(png, info); rows > 0; rows--) {
            png_read_row(png, row, NULL);
            sum += row[1];
        }
        png_destroy_read_struct(&png, &info, NULL);
    }
    return sum;
}
