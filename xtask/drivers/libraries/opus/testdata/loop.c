#include <opus.h>

#include "loop.h"

enum { RATE = 48000, CHANNELS = 2, FRAME = 960 };

long timed_loop(const short *sound, int frames, int rounds) {
    int error;
    OpusEncoder *encoder = opus_encoder_create(RATE, CHANNELS, OPUS_APPLICATION_AUDIO, &error);
    OpusDecoder *decoder = opus_decoder_create(RATE, CHANNELS, &error);
    unsigned char packet[1000];
    short decoded[FRAME * CHANNELS];
    long sum = 0;
    for (int round = 0; round < rounds; round++) {
        int size = opus_encode(encoder, sound + round % frames * FRAME * CHANNELS, FRAME, packet, sizeof packet);
        opus_decode(decoder, packet, size, decoded, FRAME, 0);
        sum += size + decoded[0];
    }
    opus_encoder_destroy(encoder);
    opus_decoder_destroy(decoder);
    return sum;
}
