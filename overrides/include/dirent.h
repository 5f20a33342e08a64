#ifndef _DIRENT_H
#define _DIRENT_H

#include <cxgo.h>
#include <sys/types.h>

#define _DIRENT_HAVE_D_TYPE
#define DT_UNKNOWN 0
#define DT_FIFO 1
#define DT_CHR 2
#define DT_DIR 4
#define DT_BLK 6
#define DT_REG 8
#define DT_LNK 10
#define DT_SOCK 12
#define DT_WHT 14
#define NAME_MAX 255
#define MAXNAMLEN 255
#define PATH_MAX 4096

typedef struct __go_type("csys.Dir") __dirstream DIR;

struct __go_type("csys.Dirent") dirent {
    ino_t d_ino;
    off_t d_off;
    unsigned short d_reclen;
    unsigned char d_type;
    char d_name[256];
};
#define d_fileno d_ino
#define IFTODT(mode) (((mode) & 0170000) >> 12)
#define DTTOIF(type) ((type) << 12)

DIR *opendir(__text const char *path) __go("csys.Opendir");
DIR *fdopendir(int fd) __go("csys.Fdopendir");
int closedir(__receiver DIR *directory) __go(".Close");
struct dirent *readdir(__receiver DIR *directory) __go(".Read");
int readdir_r(__receiver DIR *directory, __kept struct dirent *entry, struct dirent **result) __go(".ReadInto");
void rewinddir(__receiver DIR *directory) __go(".Rewind");
long telldir(__receiver DIR *directory) __go(".Tell");
void seekdir(__receiver DIR *directory, long position) __go(".MoveTo");
int dirfd(__receiver DIR *directory) __go(".Descriptor");
int scandir(__text const char *path, struct dirent ***entries, int (*keep)(const struct dirent *),
            int (*compare)(const struct dirent **, const struct dirent **)) __go("csys.Scandir");
int alphasort(const struct dirent **a, const struct dirent **b) __go("csys.Alphasort");

#ifdef __USE_GNU
int versionsort(const struct dirent **a, const struct dirent **b) __go("csys.Versionsort");
#endif

#ifdef __USE_LARGEFILE64
#define dirent64 dirent
#define readdir64 readdir
#endif

#endif
