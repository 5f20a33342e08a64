/* Encodes and decodes stereo sound in frames of 20 ms. */
long timed_loop(const short *sound, int frames, int rounds);
