#include <stdio.h>

int main(void) {
    char keys[2] = {0}, *table = keys;
    int values[2] = {0}, count = 0;
    const char *lines[] = {"key a 1", "key b 2", "skip", "skip", "end"};
    for (int i = 0; i < 5; i++) {
        count += sscanf(lines[i], "key %c %d", &table[i], &values[i]) == 2;
    }
    printf("%d %c%c %d\n", count, keys[0], keys[1], values[1]);
    return 0;
}
