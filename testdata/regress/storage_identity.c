/* Each live object has its own storage and its own address. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Every level of a recursion has its own copy of a large local, whose pointers keep their targets. */
static long sum_levels(int level) {
    int *slots[20000];
    for (int i = 0; i < 20000; i += 100) {
        slots[i] = malloc(sizeof(int));
        *slots[i] = level * i;
    }
    long sum = level > 1 ? sum_levels(level - 1) : 0;
    for (int i = 0; i < 20000; i += 100) {
        sum += *slots[i];
        free(slots[i]);
    }
    return sum;
}
static void large_local_in_recursion(void) {
    printf("%ld\n", sum_levels(8));
    printf("%ld\n", sum_levels(3));
}

/* A variable-length array takes a new size on each pass of a loop, and is released however the pass ends. */
static void variable_array_in_loop(void) {
    long sum = 0;
    for (int pass = 0; pass < 20000; pass++) {
        int count = 1 + pass % 5 * 1000;
        int values[count];
        values[0] = 1;
        values[count - 1] = pass;
        if (pass % 3 == 0)
            continue;
        sum += values[0] + values[count - 1] + sizeof values;
    }
    printf("%ld\n", sum);
}

/* Blocks that are never freed print as different addresses, also when %p comes from a variable. */
static char lines[2][40];
static void log_line(const char *tag, int line, const char *format, ...) {
    va_list args;
    va_start(args, format);
    vsnprintf(lines[line], sizeof lines[line], format, args);
    va_end(args);
}
static void addresses_through_format_variable(void) {
    static const char *format = "%p";
    char seen[200][40];
    int repeated = 0;
    for (int i = 0; i < 200; i++) {
        char *block = malloc(100000);
        block[0] = 0;
        log_line("net", 0, format, block);
        strcpy(seen[i], lines[0]);
        for (int j = 0; j < i; j++)
            repeated |= !strcmp(seen[j], seen[i]);
    }
    const char *literal = "text";
    log_line("net", 0, format, literal);
    printf("%d %.2s\n", repeated, lines[0]);
}

int main(void) {
    large_local_in_recursion();
    variable_array_in_loop();
    addresses_through_format_variable();
    return 0;
}
