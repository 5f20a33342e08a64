#include <stdio.h>

#define ROTATE(x, n) (((x) << (n)) | ((x) >> (32 - (n))))

static unsigned hash(const char *text) {
    unsigned state = 0x811c9dc5;
    for (int i = 0; text[i]; i++)
        state = ROTATE(state, 5) ^ text[i];
    return state;
}

int main(void) {
    printf("%08x\n", hash("rewrite"));
    return 0;
}
