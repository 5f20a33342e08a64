/* An array becomes variables only if no pointer and no computed index reaches it. */
#include <stdio.h>

struct point { long x, y; };

static long ahead(const long *p) { return p[1]; }
static inline int is_wide(void) { return sizeof(long) == 8; }

int main(void)
{
    struct point box[3] = {{1, 2}, [2] = {5}}, kept[2] = {{1, 2}, {3, 4}};
    const char *words[2] = {"even"};
    long x1[2] = {1, 2}, x10 = 3, pointed[2] = {1, 2}, indexed[2] = {1, 2};
    for (int i = 0; i < 4; i++) {
        float fresh[2] = {i};
        fresh[1] += fresh[0], fresh[0] = fresh[1] * 2;
        box[1].x += box[0].y, box[0] = box[2], box[2].y += box[1].x + (long)fresh[0];
        const char *other = words[1];
        words[1] = words[0], words[0] = other;
        x1[0] += x1[1] + x10, x1[1] ^= x1[0];
        pointed[1] += pointed[0], pointed[0] += ahead(&pointed[0]) + pointed[1];
        kept[0].y += kept[1].x, kept[1].y += ahead(&kept[0].x) + kept[0].x;
        indexed[0] += indexed[1], indexed[i & 1] += indexed[0] + indexed[1];
        if (!is_wide() || (i ? (x10++, 0) : x10 > 2))
            x10 += is_wide() ? 10 : 20;
    }
    printf("%ld %ld %s %ld %zu\n", box[0].x, box[2].y, words[0], x1[1], sizeof x1);
    printf("%ld %ld %ld %ld\n", pointed[0], kept[1].y, indexed[1], x10);
    return 0;
}
