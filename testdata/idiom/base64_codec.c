/* Base64 in both directions, with a checksum. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

static char *encode(const uint8_t *data, size_t size)
{
    char *text = malloc((size + 2) / 3 * 4 + 1), *out = text;
    for (size_t i = 0; i < size; i += 3) {
        uint32_t group = data[i] << 16;
        if (i + 1 < size)
            group |= data[i + 1] << 8;
        if (i + 2 < size)
            group |= data[i + 2];
        *out++ = alphabet[group >> 18];
        *out++ = alphabet[group >> 12 & 63];
        *out++ = i + 1 < size ? alphabet[group >> 6 & 63] : '=';
        *out++ = i + 2 < size ? alphabet[group & 63] : '=';
    }
    *out = '\0';
    return text;
}

static size_t decode(const char *text, uint8_t *data)
{
    uint8_t *out = data;
    uint32_t bits = 0;
    int count = 0;
    do {
        const char *digit = strchr(alphabet, *text);
        if (!digit)
            continue;
        bits = bits << 6 | (uint32_t)(digit - alphabet);
        if ((count += 6) >= 8)
            *out++ = bits >> (count -= 8);
    } while (*++text);
    return out - data;
}

static uint32_t checksum(const void *data, size_t size)
{
    const uint8_t *p = data;
    uint32_t crc = ~0u;
    while (size--) {
        crc ^= *p++;
        for (int bit = 0; bit < 8; bit++)
            crc = crc & 1 ? crc >> 1 ^ 0xEDB88320 : crc >> 1;
    }
    return ~crc;
}

int main(void)
{
    const char *message = "Slack water at noon";
    uint8_t back[32];
    char *text = encode((const uint8_t *)message, strlen(message));
    size_t size = decode(text, back);
    printf("%s\n%.*s %08x\n", text, (int)size, back, checksum(back, size));
    free(text);
    return 0;
}
