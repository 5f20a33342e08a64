#include <pcre2.h>

#include "../../support/driver.h"

static char subject[700 << 10];

static pcre2_code *compile(const char *pattern) {
    int error;
    PCRE2_SIZE offset;
    pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, strlen(pattern), 0, &error, &offset, NULL);
    if (!code) {
        PCRE2_UCHAR message[100];
        pcre2_get_error_message(error, message, sizeof message);
        printf("%s at %zu\n", message, offset);
    }
    return code;
}

static void find_all(const char *pattern) {
    pcre2_code *code = compile(pattern);
    pcre2_match_data *match = pcre2_match_data_create_from_pattern(code, NULL);
    PCRE2_SIZE *offsets = pcre2_get_ovector_pointer(match);
    int groups;
    for (PCRE2_SIZE start = 0;
         (groups = pcre2_match(code, (PCRE2_SPTR)subject, sizeof subject, start, 0, match, NULL)) > 0;
         start = offsets[1]) {
        /* This reads the subject through the pointer that the match keeps. */
        PCRE2_UCHAR last[40];
        PCRE2_SIZE length = sizeof last;
        CHECK(pcre2_substring_copy_bynumber(match, groups - 1, last, &length) == 0);
        printf("%zu to %zu: %s\n", offsets[0], offsets[1], last);
    }
    printf("status %d\n", groups);
    pcre2_match_data_free(match);
    pcre2_code_free(code);
}

static void substitute(void) {
    static PCRE2_UCHAR output[20000];
    PCRE2_SIZE size = sizeof output;
    pcre2_code *code = compile("(?<year>\\d{4})-(\\d\\d)-(\\d\\d)");
    const char *replacement = "$3.$2.${year}";
    int count = pcre2_substitute(code, (PCRE2_SPTR)subject, 10000, 0, PCRE2_SUBSTITUTE_GLOBAL, NULL, NULL,
                                 (PCRE2_SPTR)replacement, strlen(replacement), output, &size);
    uint32_t groups;
    pcre2_pattern_info(code, PCRE2_INFO_CAPTURECOUNT, &groups);
    printf("%u groups, %d dates: %08x\n", groups, count, checksum(output, size));
    pcre2_code_free(code);
}

int main(void) {
    fill_with_text(subject, sizeof subject);
    save("subject.txt", subject, sizeof subject);
    section("matches");
    find_all("user(\\d+)@(\\w+)\\.example");
    find_all("(\\d{4})-(\\d\\d)-(\\d\\d)");
    section("substitute");
    substitute();
    section("malformed");
    compile("a(b|c");
}
