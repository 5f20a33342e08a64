/* `SIZE ROUNDS`: filters noise through a real transform and its inverse, and prints the energy left. */
#include <stdio.h>
#include <stdlib.h>

#include "kiss_fftr.h"

int main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    int size = atoi(argv[1]), bins = size / 2 + 1;
    kiss_fftr_cfg forward = kiss_fftr_alloc(size, 0, NULL, NULL), back = kiss_fftr_alloc(size, 1, NULL, NULL);
    float *samples = malloc(size * sizeof *samples);
    kiss_fft_cpx *spectrum = malloc(bins * sizeof *spectrum);
    unsigned seed = 1;
    double energy = 0;
    for (int rounds = atoi(argv[2]); rounds > 0; rounds--) {
        for (int i = 0; i < size; i++)
            samples[i] = (int)((seed = seed * 1664525 + 1013904223) >> 16) / 32768.0f - 1;
        kiss_fftr(forward, samples, spectrum);
        for (int i = bins / 3; i < bins; i++)
            spectrum[i].r = spectrum[i].i = 0;
        kiss_fftri(back, spectrum, samples);
        energy += samples[rounds % size] * samples[rounds % size];
    }
    printf("%.9g\n", energy);
    return 0;
}
