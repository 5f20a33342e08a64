/* Library functions that a file reaches without spelling their names. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define JOIN(a, b) a##b

int say(const char *) __asm__("puts");

int main(void) {
    char copy[8];
    __builtin_strcpy(copy, "seven");
    say(copy);
    printf("%d %zu\n", JOIN(at, oi)("41"), __builtin_strlen(copy));
    return 0;
}
