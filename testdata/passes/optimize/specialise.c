// with: optimize
#include <stdio.h>

#define STIR(h, n) (h = h * 31 + n, h ^= h >> 3, h += h << 5, h ^= h >> 7, h += h << 11, h ^= h >> 13)

static int calls;

static unsigned mix(unsigned h, int n, int mode) {
    static int own;
    calls = ++own;
    for (int i = 0; i < n; i++) {
        switch (mode) {
        case 0:
            STIR(h, 1), STIR(h, i), STIR(h, 2);
        case 1:
            STIR(h, 3), STIR(h, i), STIR(h, 4), STIR(h, i), STIR(h, 9), STIR(h, 8), STIR(h, 7);
            break;
        default:
            STIR(h, 5), STIR(h, i), STIR(h, 6), STIR(h, i), STIR(h, 7), STIR(h, 8), STIR(h, 9);
        }
    }
    return h;
}

static unsigned drift(unsigned h, int n, int mode) {
    for (int i = 0; i < n; i++, mode = !mode) {
        if (mode)
            STIR(h, 1), STIR(h, i), STIR(h, 2), STIR(h, i), STIR(h, 3), STIR(h, 4), STIR(h, 5);
        else
            STIR(h, 5), STIR(h, i), STIR(h, 6), STIR(h, i), STIR(h, 7), STIR(h, 8), STIR(h, 9);
    }
    return h;
}

// shows: _with_

// fires
static unsigned fixed(int n) { return mix(mix(mix(1, n, 0), n, 1), n, -4); }

// stays: the mode is not known
static unsigned varying(int n) { return mix(n, n, n); }

// stays: the callee changes its parameter
static unsigned changed(int n) { return drift(drift(n, n, 0), n, 1); }

int main(void) {
    unsigned (*volatile all[])(int) = {fixed, varying, changed};
    for (int i = 0; i < 3; i++)
        for (int n = 0; n < 4; n++)
            printf("%u\n", all[i](n));
    printf("%d\n", calls);
    return 0;
}
