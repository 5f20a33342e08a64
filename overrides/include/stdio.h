#ifndef _STDIO_H
#define _STDIO_H

#include <cxgo/file.h>
#include <features.h>
#include <stddef.h>

#define EOF (-1)
#define BUFSIZ 8192
#define FILENAME_MAX 4096
#define FOPEN_MAX 16
#define L_tmpnam 20
#define TMP_MAX 238328
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define _IOFBF 0
#define _IOLBF 1
#define _IONBF 2

typedef struct __go_type("stdio.Position") {
    long __offset, __state;
} fpos_t;

extern FILE *stdin __go("stdio.Stdin") __role("pure");
extern FILE *stdout __go("stdio.Stdout") __role("pure");
extern FILE *stderr __go("stdio.Stderr") __role("pure");
#define stdin stdin
#define stdout stdout
#define stderr stderr

int remove(__text const char *) __go("stdio.Remove");
int rename(__text const char *, __text const char *) __go("stdio.Rename");
FILE *tmpfile(void) __go("stdio.Tmpfile");
char *tmpnam(__kept char *) __go("stdio.Tmpnam");

FILE *fopen(__view const char *, __text const char *) __go("stdio.Fopen");
FILE *freopen(__view const char *, __text const char *, FILE *) __go("stdio.Freopen");
int fclose(__receiver FILE *) __go(".Close");
int fflush(__receiver FILE *) __go(".Flush");
void setbuf(FILE *, __view __optional char *) __go("stdio.Setbuf");
int setvbuf(FILE *, __view char *, int, size_t) __go("stdio.Setvbuf");

int printf(__text const char *, ...) __go("stdio.Printf") __prints;
int fprintf(FILE *, __text const char *, ...) __go("stdio.Fprintf") __prints;
int sprintf(__view char *, __text const char *, ...) __go("stdio.Sprintf") __prints __role("print_text");
int snprintf(__view __sized(2) char *, size_t, __text const char *, ...) __go("stdio.Snprintf") __prints;
int vprintf(__text const char *, __builtin_va_list) __go("stdio.Vprintf") __prints;
int vfprintf(FILE *, __text const char *, __builtin_va_list) __go("stdio.Vfprintf") __prints;
int vsprintf(__view char *, __text const char *, __builtin_va_list) __go("stdio.Vsprintf") __prints;
int vsnprintf(__view __sized(2) char *, size_t, __text const char *, __builtin_va_list) __go("stdio.Vsnprintf") __prints;
int scanf(__text const char *, ...) __go("stdio.Scanf");
int fscanf(FILE *, __text const char *, ...) __go("stdio.Fscanf");
int sscanf(__view const char *, __text const char *, ...) __go("stdio.Sscanf");
int vscanf(__text const char *, __builtin_va_list) __go("stdio.Vscanf");
int vfscanf(FILE *, __text const char *, __builtin_va_list) __go("stdio.Vfscanf");
int vsscanf(__view const char *, __text const char *, __builtin_va_list) __go("stdio.Vsscanf");

int fgetc(__receiver FILE *) __go(".Getc");
int getc(__receiver FILE *) __go(".Getc");
int getchar(void) __go("stdio.Getchar");
int ungetc(int, __receiver FILE *) __go(".Ungetc");
int fputc(__byte int, __receiver FILE *) __go(".Putc");
int putc(__byte int, __receiver FILE *) __go(".Putc");
int putchar(__byte int) __go("stdio.Putchar");
char *fgets(__view __sized(2) char *, int, FILE *) __go("stdio.Fgets") __into(1);
int fputs(__view const char *, FILE *) __go("stdio.Fputs");
int puts(__view const char *) __go("stdio.Puts");
size_t fread(__view __sized(2) __sized(3) void *, size_t, size_t, FILE *) __go("stdio.Fread");
size_t fwrite(__view __sized(2) __sized(3) const void *, size_t, size_t, FILE *) __go("stdio.Fwrite");

int fseek(__receiver FILE *, long, int) __go(".SeekTo");
long ftell(__receiver FILE *) __go(".Tell");
void rewind(__receiver FILE *) __go(".Rewind");
int fgetpos(__receiver FILE *, fpos_t *) __go(".GetPosition");
int fsetpos(__receiver FILE *, const fpos_t *) __go(".SetPosition");
void clearerr(__receiver FILE *) __go(".ClearError");
int feof(__receiver FILE *) __go(".Eof");
int ferror(__receiver FILE *) __go(".Failed");
void perror(__view __optional const char *) __go("stdio.Perror");

#if __STDC_VERSION__ < 201112L || defined __cxgo_all_declarations
char *gets(__view char *) __go("stdio.Gets") __into(1);
#endif

#ifdef __USE_POSIX
FILE *popen(__text const char *, __text const char *) __go("cproc.Popen");
int pclose(__receiver FILE *) __go(".Close");
int renameat(int, __text const char *, int, __text const char *) __go("csys.Renameat");
char *ctermid(__kept char *) __go("csys.Ctermid");
#define P_tmpdir "/tmp"
#define L_ctermid 9

typedef long ssize_t;
typedef long off_t;
typedef __builtin_va_list va_list;

FILE *fdopen(int, __text const char *) __go("stdio.Fdopen");
int fileno(__receiver FILE *) __go(".Fileno");
int fseeko(__receiver FILE *, off_t, int) __go(".SeekTo");
off_t ftello(__receiver FILE *) __go(".Tell");
void flockfile(__receiver FILE *) __go(".Lock");
int ftrylockfile(__receiver FILE *) __go(".TryLock");
void funlockfile(__receiver FILE *) __go(".Unlock");
int getc_unlocked(__receiver FILE *) __go(".Getc");
int getchar_unlocked(void) __go("stdio.Getchar");
int putc_unlocked(__byte int, __receiver FILE *) __go(".Putc");
int putchar_unlocked(__byte int) __go("stdio.Putchar");
#endif

#if _POSIX_C_SOURCE - 0 >= 200809L || _XOPEN_SOURCE - 0 >= 700
ssize_t getline(char **, size_t *, __receiver FILE *) __go(".GetLine");
ssize_t getdelim(char **, size_t *, int, __receiver FILE *) __go(".GetDelimited");
int dprintf(int, __text const char *, ...) __go("stdio.Dprintf") __prints;
int vdprintf(int, __text const char *, va_list) __go("stdio.Vdprintf") __prints;
FILE *fmemopen(__kept void *, size_t, __text const char *) __go("stdio.Fmemopen");
FILE *open_memstream(__kept char **, __kept size_t *) __go("stdio.OpenMemstream");
#endif

#ifdef __USE_MISC
void setbuffer(FILE *, __view char *, size_t) __go("stdio.Setbuffer");
void setlinebuf(__receiver FILE *) __go(".SetLineBuffered");
char *tempnam(__view __optional const char *, __view __optional const char *) __go("stdio.Tempnam");
int getw(__receiver FILE *) __go(".Getw");
int putw(int, __receiver FILE *) __go(".Putw");
int fgetc_unlocked(__receiver FILE *) __go(".Getc");
int fputc_unlocked(__byte int, __receiver FILE *) __go(".Putc");
size_t fread_unlocked(__view __sized(2) __sized(3) void *, size_t, size_t, FILE *) __go("stdio.Fread");
size_t fwrite_unlocked(__view __sized(2) __sized(3) const void *, size_t, size_t, FILE *) __go("stdio.Fwrite");
int fflush_unlocked(__receiver FILE *) __go(".Flush");
void clearerr_unlocked(__receiver FILE *) __go(".ClearError");
int feof_unlocked(__receiver FILE *) __go(".Eof");
int ferror_unlocked(__receiver FILE *) __go(".Failed");
int fileno_unlocked(__receiver FILE *) __go(".Fileno");
#endif

#ifdef __USE_LARGEFILE64
typedef long off64_t;

FILE *fopen64(__view const char *, __text const char *) __go("stdio.Fopen");
FILE *freopen64(__view const char *, __text const char *, FILE *) __go("stdio.Freopen");
FILE *tmpfile64(void) __go("stdio.Tmpfile");
int fseeko64(__receiver FILE *, off64_t, int) __go(".SeekTo");
off64_t ftello64(__receiver FILE *) __go(".Tell");
#endif

#ifdef __USE_GNU
typedef long cookie_read_function_t(void *, char *, size_t);
typedef long cookie_write_function_t(void *, const char *, size_t);
typedef int cookie_seek_function_t(void *, long *, int);
typedef int cookie_close_function_t(void *);
typedef struct __go_type("stdio.CookieFunctions") {
    cookie_read_function_t *read;
    cookie_write_function_t *write;
    cookie_seek_function_t *seek;
    cookie_close_function_t *close;
} cookie_io_functions_t;

FILE *fopencookie(__kept void *, __text const char *, cookie_io_functions_t) __go("stdio.Fopencookie");
int asprintf(char **, __text const char *, ...) __go("stdio.Asprintf") __prints;
int vasprintf(char **, __text const char *, va_list) __go("stdio.Vasprintf") __prints;
char *fgets_unlocked(__view __sized(2) char *, int, FILE *) __go("stdio.Fgets") __into(1);
int fputs_unlocked(__view const char *, FILE *) __go("stdio.Fputs");
#endif

#endif
