/* Constants keep the names and the spelling that they were written with. */
#include <errno.h>
#include <fcntl.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* Sizes */
#define ROWS 3
#define COLUMNS (ROWS + 1) /* one spare */
#define NEVER_USED 0x40

#define NAME "grid"
#define VERSION "1." "2"
#define UNUSED_TEXT "spare"

#define SCALE 2.5
/* A comment below a macro is about that macro. */

#define FIRST_LETTER 'a'
#define ON_ERROR goto fail /* leaves the function */

enum mode { READ = 1 << 0, WRITE = 1 << 1, BOTH = READ | WRITE, MODES = BOTH + 1 };
enum { LOW = FIRST_LETTER, MIDDLE, HIGH };

typedef struct {
    int cells[ROWS][COLUMNS];
    int by_mode[MODES];
    char name[NAME_MAX + 1];
} grid;

int main(void) {
    static grid g;
    g.cells[ROWS - 1][COLUMNS - 1] = INT_MAX;
    g.by_mode[BOTH] = HIGH;
    printf("%s %d %d\n", NAME, g.cells[2][3], g.by_mode[3]);
    printf(NAME " " VERSION " has %d\n", (int)(strlen(VERSION) - 4));
    printf("%.17g %g %ld\n", M_PI * SCALE, DBL_EPSILON, LONG_MIN);
    int flags = O_WRONLY | O_CREAT;
    errno = ENOENT;
    printf("%d %d %d\n", flags, errno == ENOENT, getchar() == EOF);
    static const short primes[] = {2, 3, 5};
    for (int i = 0; i < (int)(sizeof primes / sizeof primes[0]); i++)
        printf("%d\n", primes[i]);
    return 0;
}
