#ifndef _STDLIB_H
#define _STDLIB_H

#include <cxgo.h>
#include <features.h>
#include <stddef.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 2147483647
#define MB_CUR_MAX (__ctype_get_mb_cur_max())

typedef struct __go_type("libc.Quotient") {
    int quot, rem;
} div_t;
typedef struct __go_type("libc.LongQuotient") {
    long quot, rem;
} ldiv_t;
typedef struct __go_type("libc.LongQuotient") {
    long long quot, rem;
} lldiv_t;
typedef int (*__compar_fn_t)(const void *, const void *);

void *malloc(size_t) __go("libc.Malloc") __role("allocate");
void *calloc(size_t, size_t) __go("libc.Calloc") __role("allocate_zeroed");
void *realloc(__kept void *, size_t) __go("libc.Realloc") __role("reallocate");
void free(__kept void *) __go("libc.Free") __role("release");
void *aligned_alloc(size_t, size_t) __go("libc.AlignedAlloc");

_Noreturn void abort(void) __go("libc.Abort");
_Noreturn void exit(int) __go("libc.Exit");
_Noreturn void quick_exit(int) __go("libc.QuickExit");
_Noreturn void _Exit(int) __go("libc.ExitNow");
int atexit(void (*)(void)) __go("libc.Atexit");
int at_quick_exit(void (*)(void)) __go("libc.AtQuickExit");
int system(__view __optional const char *) __go("cproc.System");
char *getenv(__text const char *) __go("libc.Getenv") __text;

int atoi(__view const char *) __go("libc.Atoi") __role("pure");
long atol(__view const char *) __go("libc.Atol") __role("pure");
long long atoll(__view const char *) __go("libc.Atol") __role("pure");
double atof(__view const char *) __go("libc.Atof") __role("pure");
long strtol(__view const char *, __into(1) char **, int) __go("libc.Strtol");
long long strtoll(__view const char *, __into(1) char **, int) __go("libc.Strtol");
unsigned long strtoul(__view const char *, __into(1) char **, int) __go("libc.Strtoul");
unsigned long long strtoull(__view const char *, __into(1) char **, int) __go("libc.Strtoul");
float strtof(__view const char *, __into(1) char **) __go("libc.Strtof");
double strtod(__view const char *, __into(1) char **) __go("libc.Strtod");
long double strtold(__view const char *, __into(1) char **) __go("libc.Strtold");

int abs(int) __go("libc.Abs") __role("pure");
long labs(long) __go("libc.Labs") __role("pure");
long long llabs(long long) __go("libc.Labs") __role("pure");
div_t div(int, int) __go("libc.Div") __role("pure");
ldiv_t ldiv(long, long) __go("libc.Ldiv") __role("pure");
lldiv_t lldiv(long long, long long) __go("libc.Ldiv") __role("pure");
int rand(void) __go("libc.Rand");
void srand(unsigned int) __go("libc.Srand");

void qsort(__kept void *, size_t, size_t, int (*)(const void *, const void *)) __go("libc.Qsort") __role("sort");
void *bsearch(__kept const void *, __kept const void *, size_t, size_t, int (*)(const void *, const void *))
    __go("libc.Bsearch") __role("search");

size_t __ctype_get_mb_cur_max(void) __go("libc.MbCurMax") __role("pure");
int mblen(__view __sized(2) const char *, size_t) __go("libc.Mblen");
int mbtowc(wchar_t *, __view __sized(3) const char *, size_t) __go("libc.Mbtowc");
int wctomb(__view char *, wchar_t) __go("libc.Wctomb");
size_t mbstowcs(wchar_t *, __view const char *, size_t) __go("libc.Mbstowcs");
size_t wcstombs(__view char *, const wchar_t *, size_t) __go("libc.Wcstombs");

#ifdef __USE_POSIX
#include <cxgo/status.h>

int posix_memalign(void **, size_t, size_t) __go("libc.PosixMemalign");
int setenv(__view const char *, __text const char *, int) __go("libc.Setenv");
int unsetenv(__view __optional const char *) __go("libc.Unsetenv");
int rand_r(unsigned int *) __go("libc.RandR");
int mkstemp(__view char *) __go("stdio.Mkstemp");
char *mkdtemp(__view char *) __go("stdio.Mkdtemp") __into(1);
int getsubopt(char **, char *const *, char **) __go("cgetopt.Getsubopt");
#endif

#if defined __USE_MISC || defined _XOPEN_SOURCE
int putenv(__kept char *) __go("libc.Putenv");
char *realpath(__view __optional const char *, __kept char *) __go("stdio.Realpath");
char *mktemp(__view char *) __go("stdio.Mktemp") __into(1);
long random(void) __go("libc.Random");
void srandom(unsigned int) __go("libc.Srand");
char *initstate(unsigned int, __kept char *, size_t) __go("libc.Initstate");
char *setstate(__kept char *) __go("libc.Setstate");
double drand48(void) __go("libc.Drand48");
double erand48(unsigned short[3]) __go("libc.Erand48");
long lrand48(void) __go("libc.Lrand48");
long nrand48(unsigned short[3]) __go("libc.Nrand48");
long mrand48(void) __go("libc.Mrand48");
long jrand48(unsigned short[3]) __go("libc.Jrand48");
void srand48(long) __go("libc.Srand48");
unsigned short *seed48(unsigned short[3]) __go("libc.Seed48");
void lcong48(unsigned short[7]) __go("libc.Lcong48");
#endif

#ifdef __USE_MISC
#include <alloca.h>
#include <sys/types.h>

void *reallocarray(__kept void *, size_t, size_t) __go("libc.Reallocarray") __role("reallocate");
void *valloc(size_t) __go("libc.Valloc");
int on_exit(void (*)(int, void *), __kept void *) __go("libc.OnExit");
unsigned int arc4random(void) __go("centropy.Arc4random");
void arc4random_buf(__view __sized(2) void *, size_t) __go("centropy.Arc4randomBuf");
unsigned int arc4random_uniform(unsigned int) __go("centropy.Arc4randomUniform");
int clearenv(void) __go("libc.Clearenv");
int rpmatch(__text const char *) __go("libc.Rpmatch") __role("pure");
int getloadavg(double[], int) __go("csys.Getloadavg");
char *ecvt(double, int, int *, int *) __go("stdio.Ecvt") __text;
char *fcvt(double, int, int *, int *) __go("stdio.Fcvt") __text;
char *gcvt(double, int, __view char *) __go("stdio.Gcvt") __into(3);
int mkstemps(__view char *, int) __go("stdio.Mkstemps");
long long strtoq(__view const char *, __into(1) char **, int) __go("libc.Strtol");
unsigned long long strtouq(__view const char *, __into(1) char **, int) __go("libc.Strtoul");
#endif

#ifdef __USE_GNU
typedef __compar_fn_t comparison_fn_t;

void qsort_r(__kept void *, size_t, size_t, int (*)(const void *, const void *, void *), __kept void *)
    __go("libc.QsortR");
char *secure_getenv(__text const char *) __go("libc.Getenv") __text;
char *canonicalize_file_name(__view __optional const char *) __go("stdio.CanonicalName");
int mkostemp(__view char *, int) __go("stdio.Mkostemp");
int mkostemps(__view char *, int, int) __go("stdio.Mkostemps");
#define strtod_l(s, end, locale) ((void)(locale), strtod(s, end))
#define strtof_l(s, end, locale) ((void)(locale), strtof(s, end))
#define strtold_l(s, end, locale) ((void)(locale), strtold(s, end))
#define strtol_l(s, end, base, locale) ((void)(locale), strtol(s, end, base))
#define strtoul_l(s, end, base, locale) ((void)(locale), strtoul(s, end, base))
#define strtoll_l(s, end, base, locale) ((void)(locale), strtoll(s, end, base))
#define strtoull_l(s, end, base, locale) ((void)(locale), strtoull(s, end, base))
#endif

#endif
