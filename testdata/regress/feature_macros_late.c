/* glibc forgets its own feature macros at the first header, and heeds them after it. */
#define __USE_GNU 1
#define __USE_XOPEN 1
#include <errno.h>
#if defined __USE_GNU || defined __USE_XOPEN
#error these were not forgotten
#endif
#define __USE_GNU 1
#define __USE_XOPEN 1
#include <stdio.h>
#include <string.h>
#include <time.h>

int main(void) {
    struct tm day = {0};
    char *(*parse)(const char *, const char *, struct tm *) = strptime;
    cookie_seek_function_t *seek = 0;
    parse("17", "%d", &day);
    printf("%s %d %d\n", (char *)memmem("haystack", 8, "st", 2), day.tm_mday, !seek);
}
