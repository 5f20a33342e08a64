#include "loop.h"

long timed_loop(const pcre2_code *code, const unsigned char *subject, size_t size) {
    pcre2_match_data *match = pcre2_match_data_create_from_pattern(code, NULL);
    long sum = 0;
    for (size_t start = 0; pcre2_match(code, subject, size, start, 0, match, NULL) > 0;) {
        size_t *offsets = pcre2_get_ovector_pointer(match);
        sum += offsets[1] - offsets[0];
        start = offsets[1];
    }
    pcre2_match_data_free(match);
    return sum;
}
