/* What the C drivers share. Each leaves its inputs and results in files, for the Go tests. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CHECK(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "%s:%d: not %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

/* What is printed from here on is what support.AsInC expects under this name. */
static void section(const char *name) {
    char path[100];
    snprintf(path, sizeof path, "%s.expected", name);
    CHECK(freopen(path, "w", stdout));
}

static void save(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    CHECK(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

/* The text ends in a NUL, which its size does not count. */
static char *load(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    CHECK(file && fseek(file, 0, SEEK_END) == 0);
    *size = ftell(file);
    rewind(file);
    char *text = calloc(*size + 1, 1);
    CHECK(fread(text, 1, *size, file) == *size && fclose(file) == 0);
    return text;
}

/* FNV-1a, as support.Checksum. */
static uint32_t checksum(const void *bytes, size_t size) {
    uint32_t sum = 2166136261u;
    for (size_t i = 0; i < size; i++)
        sum = (sum ^ ((const unsigned char *)bytes)[i]) * 16777619u;
    return sum;
}

static unsigned random_below(unsigned limit) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state >> 33) % limit;
}

/* Words, with an address or a date now and then. */
static void fill_with_text(char *text, size_t size) {
    static const char *const WORDS[] = {"river", "of", "stone", "the", "Lantern", "and", "quietly", "turns\n"};
    for (size_t done = 0; done < size;) {
        char word[40];
        unsigned kind = random_below(30), number = random_below(1000);
        size_t length = kind == 0   ? sprintf(word, "user%u@host%u.example ", number, number % 7)
                        : kind == 1 ? sprintf(word, "%u-%02u-%02u ", 1500 + number, 1 + number % 12, 1 + number % 28)
                                    : sprintf(word, "%s ", WORDS[number % 8]);
        length = MIN(length, size - done);
        memcpy(text + done, word, length);
        done += length;
    }
}

/* RGBA, with gradients, edges and noise. */
static void fill_with_picture(unsigned char *pixel, int width, int height) {
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            *pixel++ = x * 255 / width;
            *pixel++ = (x / 8 + y / 8) % 2 * 150 + random_below(8);
            *pixel++ = x * y / 16;
            *pixel++ = 255 - y;
        }
}
