/* A few bodies under gravity, with small vector functions. */
#include <math.h>
#include <stdio.h>

#define BODIES 3
#define STEP 0.01
#define SQUARE(x) ((x) * (x))
#define SWAP(a, b) do { int held = (a); (a) = (b); (b) = held; } while (0)

typedef struct { double x, y; } Vec;
typedef struct { const char *name; Vec position, velocity; double mass; } Body;

static Vec add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y}; }
static Vec scale(Vec v, double factor) { return (Vec){v.x * factor, v.y * factor}; }
static double length(Vec v) { return sqrt(SQUARE(v.x) + SQUARE(v.y)); }

static void advance(Body bodies[], int count)
{
    for (int i = 0; i < count; i++) {
        Body *a = &bodies[i];
        for (int j = 0; j < count; j++) {
            if (i == j)
                continue;
            const Body *b = &bodies[j];
            Vec towards = add(b->position, scale(a->position, -1));
            a->velocity = add(a->velocity, scale(towards, STEP * b->mass / pow(length(towards), 3)));
        }
    }
    for (int i = 0; i < count; i++)
        bodies[i].position = add(bodies[i].position, scale(bodies[i].velocity, STEP));
}

int main(void)
{
    Body bodies[BODIES] = {
        {"star", {0, 0}, {0, 0}, 100},
        {"far", {0, 20}, {-2.2, 0}, 0.5},
        {"near", {10, 0}, {0, 3.1}, 1},
    };
    for (int step = 0; step < 500; step++)
        advance(bodies, BODIES);
    int first = 1, second = 2;
    if (length(bodies[first].position) > length(bodies[second].position))
        SWAP(first, second);
    const Body *nearest = &bodies[first];
    printf("%s at %.3f, %.1f degrees, then %s\n", nearest->name, length(nearest->position),
           atan2(nearest->position.y, nearest->position.x) * 180 / M_PI, bodies[second].name);
    return 0;
}
