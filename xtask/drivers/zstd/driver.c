/* Filters standard input through zstd's streams: `LEVEL ROUNDS` compresses, and `-d ROUNDS` decompresses.
 * Only the last round is written. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/zstd.h"

static char input[1 << 24], output[1 << 17];

static size_t checked(size_t result)
{
    if (ZSTD_isError(result)) {
        fprintf(stderr, "%s\n", ZSTD_getErrorName(result));
        exit(1);
    }
    return result;
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    int decompress = strcmp(argv[1], "-d") == 0;
    size_t size = fread(input, 1, sizeof input, stdin);
    ZSTD_CCtx *packer = ZSTD_createCCtx();
    ZSTD_DCtx *unpacker = ZSTD_createDCtx();
    checked(ZSTD_CCtx_setParameter(packer, ZSTD_c_compressionLevel, atoi(argv[1])));
    checked(ZSTD_CCtx_setParameter(packer, ZSTD_c_checksumFlag, 1));
    for (int rounds = atoi(argv[2]); rounds > 0; rounds--) {
        ZSTD_inBuffer from = {input, size, 0};
        size_t pending;
        do {
            ZSTD_outBuffer to = {output, sizeof output, 0};
            pending = checked(decompress ? ZSTD_decompressStream(unpacker, &to, &from)
                                         : ZSTD_compressStream2(packer, &to, &from, ZSTD_e_end));
            if (rounds == 1)
                fwrite(output, 1, to.pos, stdout);
        } while (pending > 0);
    }
    ZSTD_freeCCtx(packer);
    ZSTD_freeDCtx(unpacker);
    return 0;
}
