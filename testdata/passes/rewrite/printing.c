#include <stdio.h>

// shows: fmt\.Fprintf\(stdio.Stderr

// fires
static void number(unsigned long n) { fprintf(stderr, "%-5lu|%04lx\n", n, n); }

// fires
static void text(const char *name) { fprintf(stderr, "no %s\n", name); }

// stays: the result is used
static int counted(int n) { return fprintf(stderr, "%d\n", n); }

// stays: Go would count the width in characters
static void padded(const char *name) { fprintf(stderr, "%8s\n", name); }

// stays: the conversion cuts the argument
static void cut(int n) { fprintf(stderr, "%hhd\n", n); }

// stays: Go prints floating-point numbers its own way
static void fraction(double x) { fprintf(stderr, "%g\n", x); }

// shows: fmt\.Fprint

// fires
static void to_stderr(int n) { fprintf(stderr, "%d\n", n); }

// stays: the stream is buffered, and the call may run often
static void often(int n) { printf("%d\n", n); }

int main(int argc, char **argv) {
    if (argc > 1) number(255), text("room"), counted(1), padded("é"), cut(300), fraction(1e6), to_stderr(2);
    often(3);
    return 0;
}
