#include <stdio.h>
#include <string.h>

// shows: ^\[S libc.String\]

// fires
static void say(const char *text) { puts(text); }

// fires
static void say_if_any(const char *text) {
    if (text) say(text);
}

// stays: it is indexed
static void second(const char *text) { putchar(text[1]); }

// stays: the library points back into it
static void from_colon(const char *text) { puts(strchr(text, ':')); }

// stays: it is assigned
static void or_default(const char *text) {
    if (!text) text = "none";
    puts(text);
}

// stays: all its arguments are literals, so it is a string
static void only_literals(const char *text) { puts(text); }

int main(int argc, char **argv) {
    char built[8];
    sprintf(built, "n:%d", argc);
    say("a"), say(built);
    say_if_any("b"), say_if_any(built), say_if_any(NULL);
    second("cd"), second(built);
    from_colon("e:f"), from_colon(built);
    or_default("g"), or_default(built), or_default(NULL);
    only_literals("h"), only_literals("i");
    return 0;
}
