/* Casts between a struct and its first member, and callback data of several types. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct shape { const char *name; struct shape *next; double (*area)(struct shape *); };
struct circle { struct shape base; double radius; };
struct polygon { struct shape base; int count; double *sides; };

static double circle_area(struct shape *s) { return 3 * ((struct circle *)s)->radius; }

static double polygon_area(struct shape *s)
{
    struct polygon *p = (struct polygon *)s;
    double total = 0;
    for (int i = 0; i < p->count; i++)
        total += p->sides[i];
    return total;
}

struct tally { int count; char *label; };
struct extremes { double *seen; int used; };

static void count_shape(struct shape *s, void *data) { ((struct tally *)data)->count += s != NULL; }
static void keep_area(struct shape *s, void *data)
{
    struct extremes *e = data;
    e->seen[e->used++ % 4] = s->area(s);
}
static void add_length(struct shape *s, void *data)
{
    if (data)
        *(int *)data += strlen(s->name);
}

static void each(struct shape *s, void (*visit)(struct shape *, void *), void *data)
{
    for (; s; s = s->next)
        visit(s, data);
}

int main(void)
{
    struct shape *all = NULL;
    for (int i = 0; i < 20000; i++) {
        if (i % 2) {
            struct circle *c = malloc(sizeof *c);
            c->base = (struct shape){"circle", all, circle_area};
            c->radius = i;
            all = &c->base;
        } else {
            struct polygon *p = malloc(sizeof *p);
            p->base = (struct shape){"polygon", all, polygon_area};
            p->count = 3;
            p->sides = calloc(3, sizeof(double));
            p->sides[i % 3] = i;
            all = (struct shape *)p;
        }
    }
    struct tally tally = {0, "shapes"};
    struct extremes last = {calloc(4, sizeof(double)), 0};
    int letters = 0, *nowhere = NULL;
    each(all, count_shape, &tally);
    each(all, keep_area, &last);
    each(all, add_length, &letters);
    each(all, add_length, nowhere);
    printf("%d %s, %g %g, %d\n", tally.count, tally.label, last.seen[0], last.seen[1], letters);
    return 0;
}
