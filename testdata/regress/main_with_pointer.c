/* gcc only warns of a `main` whose first parameter is no number. */
#include <stdio.h>

int main(char *name) {
    puts("started");
    return 0;
}
