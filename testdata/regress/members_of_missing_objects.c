// The address of a member keeps its value where the struct is null, or one past its array.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

struct parser { char *end; int depth; };
struct clock { time_t now; };
struct stream { char buffer[BUFSIZ]; int mode; };
struct pair { int key, value; };
struct named { char name[4]; int value; };

static struct pair pairs[3] = {{1, 2}, {3, 4}, {5, 6}};
static struct named names[3] = {{"a", 2}, {"b", 4}, {"c", 8}};

static long parse(struct parser *parser) { return strtol("12x", &parser->end, 10); }
static void buffer_output(struct stream *stream) { setbuf(stdout, stream->buffer); }

int main(int argc, char **argv) {
    buffer_output(argc > 1 ? malloc(sizeof(struct stream)) : NULL);
    struct parser parser;
    printf("%ld %ld\n", parse(&parser), parse(NULL));
    struct clock *clock = argc > 1 ? calloc(1, sizeof *clock) : NULL;
    printf("%d\n", time(&clock->now) > 0);

    int sum = 0, *last_key = &pairs[3 * argc].key;
    for (struct pair *pair = pairs; &pair->key != last_key; pair++)
        sum += pair->value;
    char *last_name = names[3 * argc].name;
    for (struct named *named = names; named->name != last_name; named++)
        sum += named->value;
    printf("%d\n", sum);
}
