// with: optimize
#include <stdio.h>

#define CASES \
    case 0: a += d ^ 0; break; \
    case 1: b += e ^ 1; break; \
    case 2: c += f ^ 2; break; \
    case 3: d += g ^ 3; break; \
    case 4: e += h ^ 4; break; \
    case 5: f += a ^ 5; break; \
    case 6: g += b ^ 6; break; \
    case 7: h += c ^ 7; break; \
    case 8: a += d ^ 8; break; \
    case 9: b += e ^ 9; break; \
    case 10: c += f ^ 10; break; \
    case 11: d += g ^ 11; break; \
    case 12: e += h ^ 12; break; \
    case 13: f += a ^ 13; break; \
    case 14: g += b ^ 14; break; \
    case 15: h += c ^ 15; break; \
    case 16: a += d ^ 16; break; \
    case 17: b += e ^ 17; break; \
    default: a++;

// shows: InMemory

// fires
static unsigned crowded(unsigned n) {
    unsigned a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8;
    for (unsigned i = 0; i < n; i++)
        switch (i % 20) { CASES }
    return a + b + c + d + e + f + g + h;
}

// stays: few variables last from one round to the next
static unsigned roomy(unsigned n) {
    unsigned sum = 0;
    for (unsigned i = 0; i < n; i++) {
        unsigned a = i, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8;
        switch (i % 20) { CASES }
        sum += a + b + c + d + e + f + g + h;
    }
    return sum;
}

int main(void) {
    unsigned (*volatile all[])(unsigned) = {crowded, roomy};
    printf("%u %u\n", all[0](100), all[1](100));
    return 0;
}
