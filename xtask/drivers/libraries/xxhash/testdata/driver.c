#include <inttypes.h>
#include <xxhash.h>

#include "../../support/driver.h"

enum { SEED = 7, PIECE = 97 };

static char text[5000];

int main(void) {
    fill_with_text(text, sizeof text);
    save("text.txt", text, sizeof text);

    section("whole");
    for (size_t size = 0; size < sizeof text; size += 1 + size / 2) {
        XXH128_hash_t wide = XXH3_128bits(text + 1, size);
        printf("%zu: %x %" PRIx64 " %" PRIx64 " %" PRIx64 " %" PRIx64 "\n", size, XXH32(text + 1, size, SEED),
               XXH64(text + 1, size, SEED), XXH3_64bits(text + 1, size), wide.high64, wide.low64);
    }

    section("stream");
    XXH3_state_t *state = XXH3_createState();
    XXH3_64bits_reset_withSeed(state, SEED);
    for (size_t done = 0; done < sizeof text; done += PIECE) {
        XXH3_64bits_update(state, text + done, MIN(PIECE, sizeof text - done));
        printf("%" PRIx64 "\n", XXH3_64bits_digest(state));
    }
    XXH3_freeState(state);
}
