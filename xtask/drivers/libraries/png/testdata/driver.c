#include <png.h>

#include "../../support/driver.h"

enum { WIDTH = 96, HEIGHT = 64, STRIDE = 4 * WIDTH, PIECE = 100 };

static unsigned char picture[HEIGHT][STRIDE], decoded[HEIGHT][STRIDE], file[1 << 16];
static size_t file_size, file_position;

static void append(png_structp png, png_bytep bytes, size_t size) {
    memcpy(file + file_size, bytes, size);
    file_size += size;
}

static void take(png_structp png, png_bytep bytes, size_t size) {
    memcpy(bytes, file + file_position, size);
    file_position += size;
}

static void write_picture(int width, int height, int interlace) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_bytep rows[HEIGHT];
    for (int y = 0; y < height; y++)
        rows[y] = picture[y];
    file_size = 0;
    png_set_write_fn(png, NULL, append, NULL);
    png_set_IHDR(png, info, width, height, 8, PNG_COLOR_TYPE_RGBA, interlace, 0, 0);
    png_write_info(png, info);
    png_write_image(png, rows);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
}

static void read_into_rows(void) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, NULL, take);
    png_read_info(png, info);
    png_set_bgr(png);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    printf("%u by %u, %zu bytes a row, %d passes\n", png_get_image_width(png, info),
           png_get_image_height(png, info), png_get_rowbytes(png, info), passes);
    png_bytep rows[HEIGHT];
    for (int y = 0; y < HEIGHT; y++)
        rows[y] = decoded[y];
    png_read_image(png, rows);
    png_read_end(png, NULL);
    png_destroy_read_struct(&png, &info, NULL);
    for (int y = 0; y < HEIGHT; y++)
        printf("%08x\n", checksum(decoded[y], STRIDE));
}

static void on_header(png_structp png, png_infop info) {
    printf("%d passes\n", png_set_interlace_handling(png));
    png_start_read_image(png);
}

static void on_row(png_structp png, png_bytep row, png_uint_32 y, int pass) {
    png_progressive_combine_row(png, decoded[y], row);
    printf("pass %d, row %u: %08x\n", pass, y, checksum(decoded[y], STRIDE));
}

static void on_end(png_structp png, png_infop info) { puts("end"); }

static void read_progressively(void) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    memset(decoded, 0, sizeof decoded);
    png_set_progressive_read_fn(png, NULL, on_header, on_row, on_end);
    for (size_t done = 0; done < file_size; done += PIECE)
        png_process_data(png, info, file + done, MIN(PIECE, file_size - done));
    png_destroy_read_struct(&png, &info, NULL);
}

static void read_simply(size_t size) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    CHECK(png_image_begin_read_from_memory(&image, file, size));
    image.format = PNG_FORMAT_ABGR;
    if (png_image_finish_read(&image, NULL, decoded, 0, NULL))
        printf("%u by %u: %08x\n", image.width, image.height, checksum(decoded, sizeof decoded));
    else
        puts(image.message);
}

static void on_error(png_structp png, png_const_charp message) {
    puts(message);
    png_longjmp(png, 1);
}

static void read_damaged(void) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL);
    png_infop info = png_create_info_struct(png);
    file[20] ^= 1;
    file_position = 0;
    png_set_read_fn(png, NULL, take);
    if (!setjmp(png_jmpbuf(png)))
        png_read_info(png, info);
    png_destroy_read_struct(&png, &info, NULL);
}

int main(void) {
    fill_with_picture(picture[0], WIDTH, HEIGHT);
    save("picture.rgba", picture, sizeof picture);
    write_picture(4, 4, PNG_INTERLACE_NONE);
    save("dot.png", file, file_size);
    write_picture(32, 32, PNG_INTERLACE_NONE);
    save("icon.png", file, file_size);
    write_picture(WIDTH, HEIGHT, PNG_INTERLACE_ADAM7);
    save("picture.png", file, file_size);

    section("write");
    printf("%zu bytes: %08x\n", file_size, checksum(file, file_size));
    section("rows");
    read_into_rows();
    section("progressive");
    read_progressively();
    section("simplified");
    read_simply(file_size);
    read_simply(file_size / 2);
    section("damaged");
    read_damaged();
}
