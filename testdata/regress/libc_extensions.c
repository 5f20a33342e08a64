/* The older and GNU corners of the library. */
#define _GNU_SOURCE
#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>
#include <unistd.h>

static void digits(double value, int count) {
    char buffer[40];
    int point, negative;
    char *text = ecvt(value, count, &point, &negative);
    printf("[%s] %d %d", text, point, negative);
    text = fcvt(value, count, &point, &negative);
    printf(" [%s] %d %d %s\n", text, point, negative, gcvt(value, count, buffer));
}

int main(void) {
    double values[] = {0, 1234.5678, -0.00126, 99.9876, 1e15, INFINITY};
    for (int i = 0; i < 6; i++) digits(values[i], 3 + i % 2);

    char list[] = "size=4,other=1,fast", *rest = list, *value, *const names[] = {"fast", "size", NULL};
    while (*rest) {
        int index = getsubopt(&rest, names, &value);
        printf("%d %s\n", index, value ? value : "none");
    }

    char swapped[6] = "";
    swab("abcd", swapped, 4);
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    printf("%s %s %c %g\n", swapped, strndupa("abcdef", 2), toupper_l('q', plain), strtod_l("2.5", NULL, plain));
    errno = EHWPOISON;
    printf("%#m %u %u\n", major(makedev(0x12345, 0x6789a)), minor(makedev(0x12345, 0x6789a)));
    printf("%g %g %g %g %g\n", scalb(3, 4), scalb(1, -INFINITY), jn(-1, 0.0), jn(3, -0.0), jn(1, -INFINITY));

    FILE *file = tmpfile();
    fputs("lost", file);
    printf("%zu %d %d", __fpending(file), !!__fwriting(file), !!__freading(file));
    __fpurge(file);
    char first[3] = "ab", second[3] = "cd";
    struct iovec parts[] = {{first, 2}, {second, 2}};
    printf(" %zd", pwritev(fileno(file), parts, 2, 0));
    printf(" %zd", preadv(fileno(file), parts, 2, 1));
    printf(" %s %s %d\n", first, second, ttyname_r(fileno(file), list, sizeof list) == ENOTTY);

    char *name = tempnam(NULL, "prefix"), *here = get_current_dir_name();
    printf("%.5s %d %d\n", basename(name), access(name, F_OK), access(here, F_OK));
}
