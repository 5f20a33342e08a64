/* Small unions and structs stay in registers, and still have C's bytes. */
#include <stdio.h>
#include <string.h>

enum colour { RED, GREEN = 300 };
union cell { long whole; int half; signed char tiny; char letter; float single; double real; int *at; enum colour colour; };
union pair { short both; unsigned char low; };
struct value { unsigned char kind, spare; unsigned short offset; int size; union cell u; };
struct uneven { char a; short b; char c, d, e; int f; };

static struct value make(int size) { return (struct value){3, 0, 9, size, {.real = 1.5}}; }
static struct uneven bump(struct uneven x) { x.b++, x.e--, x.f *= 2; return x; }

static void dump(const void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        printf("%02x", ((const unsigned char *)bytes)[i]);
    putchar('\n');
}

int main(void)
{
    static int numbers[] = {10, 20, 30};
    union cell c = {-1};
    c.half = 5;
    c.tiny -= 8;
    printf("%lx %d %d\n", c.whole, c.tiny, c.letter);
    c.single = -2.5f;
    printf("%lx %g %d\n", c.whole, c.single, c.half++ < 0);
    c.at = numbers;
    c.at++;
    int second = *c.at++;
    printf("%d %d\n", second, *c.at);
    c.whole = 0;
    c.colour = GREEN;
    printf("%ld %d\n", c.whole, (c.tiny = 200) + 1);
    union pair p = {0x1234};
    p.low ^= 0xff;
    printf("%x %g\n", p.both, make(1).u.real);

    struct value v = make(77), sparse = {.spare = 2, .size = 4}, copy;
    v.u.real *= 4;
    copy = v;
    dump(&copy, sizeof copy);
    printf("%d %d %d\n", sparse.kind, sparse.spare, sparse.size);
    struct uneven x = bump((struct uneven){1, 2, 3, 4, 5, 6});
    printf("%d %d %d %d %d %d\n", x.a, x.b, x.c, x.d, x.e, x.f);
    printf("%d %d\n", (int)((char *)&x.e - &x.a), (int)((char *)&x.f - &x.a));
    return 0;
}
