#include <opus.h>

#include "../../support/driver.h"

enum { RATE = 48000, CHANNELS = 2, FRAME = 960, FRAMES = 20, LOST_FRAME = 7 };

static opus_int16 sound[FRAMES][FRAME * CHANNELS];

static void round_trip(int application, int bitrate) {
    int error;
    OpusEncoder *encoder = opus_encoder_create(RATE, CHANNELS, application, &error);
    OpusDecoder *decoder = opus_decoder_create(RATE, CHANNELS, &error);
    CHECK(encoder && decoder && opus_encoder_ctl(encoder, OPUS_SET_BITRATE(bitrate)) == OPUS_OK);
    for (int frame = 0; frame < FRAMES; frame++) {
        unsigned char packet[1000];
        opus_int16 decoded[FRAME * CHANNELS];
        opus_uint32 range;
        int size = opus_encode(encoder, sound[frame], FRAME, packet, sizeof packet);
        opus_encoder_ctl(encoder, OPUS_GET_FINAL_RANGE(&range));
        int samples = frame == LOST_FRAME ? opus_decode(decoder, NULL, 0, decoded, FRAME, 0)
                                          : opus_decode(decoder, packet, size, decoded, FRAME, 0);
        printf("%d bytes: %08x, range %08x; %d samples: %08x\n", size, checksum(packet, size), range, samples,
               checksum(decoded, sizeof decoded));
    }
    opus_encoder_destroy(encoder);
    opus_decoder_destroy(decoder);
}

int main(void) {
    for (int time = 0; time < FRAMES * FRAME; time++) {
        opus_int16 *sample = &sound[time / FRAME][time % FRAME * CHANNELS];
        sample[0] = time % 218 * 60 - 6000 + random_below(500);
        sample[1] = abs(time % (300 - time / 200) - 100) * 70 - 4000;
    }
    save("sound.pcm", sound, sizeof sound);
    section("speech");
    round_trip(OPUS_APPLICATION_VOIP, 12000);
    section("music");
    round_trip(OPUS_APPLICATION_AUDIO, 96000);
    section("refused");
    int error;
    CHECK(!opus_encoder_create(44100, CHANNELS, OPUS_APPLICATION_AUDIO, &error));
    puts(opus_strerror(error));
}
