/* Corners of descriptors and streams in which glibc's answer is not the obvious one. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SHOW(call) (errno = 0, result = (long)(call), printf("%s = %ld, errno %d\n", #call, result, result < 0 ? errno : 0))
static long result;

static FILE *letters(void) {
    FILE *f = tmpfile();
    fputs("abcdefgh", f);
    rewind(f);
    return f;
}

static void empty_transfers(void) {
    char byte;
    int in = open("/dev/null", O_RDONLY), out = open("/dev/null", O_WRONLY);
    SHOW(read(out, &byte, 0));
    SHOW(pread(out, &byte, 0, 0));
    SHOW(write(in, &byte, 0));
    SHOW(read(in, &byte, 0));
}

static void memory_stream(void) {
    char *text;
    size_t size;
    FILE *f = open_memstream(&text, &size);
    fputs("hello world", f);
    SHOW(fseek(f, 2, SEEK_SET));
    SHOW(fseek(f, 0, SEEK_END));
    SHOW(ftell(f));
    SHOW(fseek(f, 3, SEEK_SET));
    fputs("LO", f);
    SHOW(fseek(f, 0, SEEK_END));
    SHOW(ftell(f));
    SHOW(fseek(f, 8, SEEK_SET));
    SHOW(fseek(f, -1, SEEK_END));
    SHOW(ftell(f));
    SHOW(fseek(f, 4, SEEK_SET));
    fflush(f);
    SHOW(fseek(f, 0, SEEK_END));
    SHOW(ftell(f));
    SHOW(fseek(f, 20, SEEK_SET));
    SHOW(fseek(f, 1, SEEK_END));
    SHOW(ftell(f));
    fclose(f);
    printf("%zu %s\n", size, text);
}

static void pushed_back(void) {
    FILE *f = letters();
    ungetc('x', f);
    SHOW(ftell(f));
    SHOW(getc(f));
    SHOW(ftell(f));
    f = letters();
    getc(f), getc(f), ungetc('b', f);
    SHOW(ftell(f));
    SHOW(fflush(f));
    SHOW(lseek(fileno(f), 0, SEEK_CUR));
    SHOW(getc(f));
    f = letters();
    getc(f), getc(f), ungetc('x', f);
    SHOW(ftell(f));
    SHOW(getc(f));
    f = letters();
    ungetc('x', f), ungetc('y', f);
    SHOW(ftell(f));
    SHOW(fflush(f));
    SHOW(getc(f));
    SHOW(getc(f));
    SHOW(getc(f));
}

static void failed_writes(void) {
    static char large[10000];
    for (int kind = 0; kind < 6; kind++) {
        FILE *f = fopen("/dev/full", "w");
        if (kind >= 4) setvbuf(f, 0, kind == 4 ? _IONBF : _IOLBF, 0);
        if (kind == 2 || kind == 3) {
            if (kind == 3) fputs("a", f);
            SHOW(fwrite(large, 1, sizeof large, f));
        } else {
            SHOW(fputs("text\nmore", f));
        }
        if (kind == 1) SHOW(fflush(f));
        SHOW(ferror(f));
        SHOW(fclose(f));
    }
    FILE *f = fopen("/dev/null", "r");
    SHOW(fputc('x', f));
    SHOW(fclose(f));
}

int main(void) {
    empty_transfers();
    memory_stream();
    pushed_back();
    failed_writes();
}
