/* A cursor is an index into a member's slice only while nothing can replace that slice. */
#include <stdio.h>
#include <string.h>

struct text { const char *bytes; int length; };
struct holder { struct text inner; };

static int half(const struct text *t) { return t->length / 2; }
static void replace(struct text *t, const struct text *with) { t->bytes = with->bytes; }

#define BACKWARDS(name, change) \
    static int name(struct text *t, struct holder *h, struct text *other, const char **slot) { \
        const char *p = t->bytes + half(t), *start = t->bytes; \
        int sum = 0; \
        while (p > start) { p--; sum = sum * 10 + *p - '0'; change; } \
        return sum; \
    }

BACKWARDS(steady, t->length++)
BACKWARDS(by_name, t->bytes = other->bytes)
BACKWARDS(by_member, h->inner = *other)
BACKWARDS(by_pointer, *slot = other->bytes)
BACKWARDS(by_call, replace(t, other))
BACKWARDS(by_copy, memcpy(&h->inner, other, sizeof *other))

int main(void)
{
    char digits[] = "123456", nines[] = "999999";
    struct text other = {nines, 6};
    struct holder h;
#define TRY(name) h.inner = (struct text){digits, 6}; printf("%d\n", name(&h.inner, &h, &other, &h.inner.bytes))
    TRY(steady); TRY(by_name); TRY(by_member); TRY(by_pointer); TRY(by_call); TRY(by_copy);
    return 0;
}
