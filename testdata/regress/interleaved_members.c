/* A pointer to one member strides to the same member of the next struct. */
#include <stdio.h>
#include <stdlib.h>

struct vertex { float position[3]; unsigned char colour[4]; };
struct sample { short left[2]; int time; };
struct star { double position[2]; char *name; };

static float sum_stepped(const float *at, int count, int stride) {
    float sum = 0;
    for (; count > 0; count--, at += stride) sum += *at;
    return sum;
}

static int sum_assigned(const short *at, int count) {
    int sum = 0;
    for (; count > 0; count--, at = at + 4) sum += *at;
    return sum;
}

static double sum_indexed(const double *first, int count, int stride) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += first[i * stride];
    return sum;
}

int main(int argc, char **argv) {
    struct vertex vertices[3] = {{{1}}, {{2}}, {{3}}}, *first = vertices;
    printf("%g %g\n", sum_stepped(first->position, 3, 4), sum_stepped(vertices[argc].position, 2, 4));

    struct sample samples[3] = {{{4}}, {{5}}, {{6}}};
    printf("%d\n", sum_assigned(samples[argc - 1].left, 3));

    char name[] = "Vega";
    struct star *stars = calloc(3, sizeof *stars);
    stars[1].name = name, stars[2].position[0] = 7;
    printf("%c %g\n", stars[1].name[argc], sum_indexed(stars->position, 3, sizeof *stars / sizeof(double)));
}
