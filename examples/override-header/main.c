#include <stdio.h>
#include <textlib.h>

int main(void) {
    const char *lines[] = {"# a comment", "caf\xc3\xa9", "caf\xe9"};
    for (int i = 0; i < 3; i++) {
        if (text_starts_with(lines[i], "#"))
            puts("comment");
        else
            puts(text_is_utf8(lines[i]) ? "UTF-8" : "not UTF-8");
    }
    return 0;
}
