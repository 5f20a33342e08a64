/* Times the C library, family by family, and prints nanoseconds per operation.
   Arguments select the rows whose names contain them. See docs/performance.md. */
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { LARGE = 64 << 10, SLOTS = 4096, NUMBERS = 10000 };

/* Sizes are read from here and vary a little, and blocks are kept as integers,
   so that neither compiler can replace a call with something cheaper. */
static size_t size;
static volatile uintptr_t sink;
static uintptr_t slots[SLOTS];
static char first[LARGE + 1], second[LARGE + 1];
static FILE *file;

static unsigned next_random(unsigned *state) { return (*state = *state * 1664525 + 1013904223) >> 8; }

static void allocate_and_free(long count) {
    for (long i = 0; i < count; i++) {
        volatile uintptr_t block = (uintptr_t)malloc(size);
        free((void *)block);
    }
}

static void allocate_mixed(long count) {
    unsigned state = 1;
    for (long i = 0; i < count; i++) {
        unsigned slot = next_random(&state) % SLOTS;
        free((void *)slots[slot]);
        slots[slot] = (uintptr_t)malloc(next_random(&state) % size + 1);
    }
}

static void allocate_list(long count) {
    while (count > 0) {
        uintptr_t list = 0;
        for (int i = 0; i < 100000 && count > 0; i++, count--) {
            uintptr_t *node = malloc(size);
            *node = list;
            list = (uintptr_t)node;
        }
        while (list) {
            uintptr_t *node = (uintptr_t *)list;
            list = *node;
            free(node);
        }
    }
}

static void grow(long count) {
    uintptr_t block = 0;
    for (long i = 0; i < count; i++) block = (uintptr_t)realloc((void *)block, i * 16 % size + 1);
    free((void *)block);
}

#define TAIL(text) &text[LARGE - size + (count & 1)]
static void copy(long count) { while (count--) sink = (uintptr_t)memcpy(second, first, size); }
static void fill(long count) { while (count--) sink = (uintptr_t)memset(second, 'a', size); }
static void compare_memory(long count) { while (count--) sink = memcmp(first, second, size - (count & 1)); }
static void measure(long count) { while (count--) sink = strlen(TAIL(first)); }
static void compare_text(long count) { while (count--) sink = strcmp(TAIL(first), TAIL(second)); }
static void find(long count) { while (count--) sink = !strchr(TAIL(first), 'b'); }
static void compare_start(long count) { while (count--) sink = strncmp(TAIL(first), "aaab", 4); }
static void search(long count) { while (count--) sink = !strstr(TAIL(first), "ba"); }
static void copy_text(long count) { while (count--) sink = (uintptr_t)strcpy(second, TAIL(first)); }

static char line[128];
static void print_integers(long count) { while (count--) sink = snprintf(line, sizeof line, "%ld %s %5x", count, "name", 255); }
static void print_fixed(long count) { while (count--) sink = snprintf(line, sizeof line, "%.2f", count * 0.37); }
static void print_general(long count) { while (count--) sink = snprintf(line, sizeof line, "%.17g", count * 0.37); }
static void print_text(long count) { while (count--) sink = snprintf(second, sizeof second, "%s", TAIL(first)); }
static void read_double(long count) { while (count--) sink = strtod(size ? "2.718281828459045e10" : "12.5", NULL); }
static void read_long(long count) { while (count--) sink = strtol(size ? "123456789" : "1", NULL, 10); }

static void scan(long count) {
    int number;
    double real;
    while (count--) sink = sscanf("12345 name 2.5", "%d %s %lf", &number, line, &real);
}

/* The number is the start of a long text, which need not be read. */
static void scan_start(long count) {
    int number;
    memcpy(second, "12345 ", 6);
    while (count--) sink = sscanf(second, "%d", &number);
}

static void read_digits(long count) {
    memset(second, '7', size);
    second[1] = '.';
    while (count--) sink = strtod(second, NULL);
}

static void put_bytes(long count) {
    for (long i = 0; i < count; i++) {
        if (i % LARGE == 0) rewind(file);
        putc('a', file);
    }
}

static void get_bytes(long count) {
    while (count--) if (getc(file) == EOF) rewind(file);
}

static void write_blocks(long count) {
    for (size_t written = 0; count--; written += fwrite(first, 1, size, file))
        if (written % (16 * LARGE) == 0) rewind(file);
}

static void read_blocks(long count) {
    while (count--) if (fread(second, 1, size, file) == 0) rewind(file);
}

static int compare_numbers(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void sort(long count) {
    static int numbers[NUMBERS];
    for (unsigned state = 1; count--;) {
        for (size_t i = 0; i < size; i++) numbers[i] = next_random(&state);
        qsort(numbers, size, sizeof *numbers, compare_numbers);
    }
}

static volatile double total;
#define MATH(name, type, call) \
    static void time_##name(long count) { \
        type sum = 0; \
        while (count--) { \
            type x = (count & 1023) * (type)0.00097 + (type)0.001; \
            sum += call; \
        } \
        total = sum; \
    }
MATH(exp, double, exp(9 * x))
MATH(log, double, log(9 * x))
MATH(pow, double, pow(9 * x, 1.7))
MATH(sin, double, sin(9 * x))
MATH(tan, double, tan(9 * x))
MATH(atan2, double, atan2(x, 0.6))
MATH(acos, double, acos(x))
MATH(tanh, double, tanh(x))
MATH(hypot, double, hypot(x, 0.6))
MATH(fmod, double, fmod(900 * x, 7.1))
MATH(round, double, round(900 * x))
MATH(lgamma, double, lgamma(9 * x))
MATH(expl, long double, expl(9 * x))
MATH(expf, float, expf(9 * x))
MATH(logf, float, logf(9 * x))
MATH(powf, float, powf(9 * x, 1.7f))
MATH(sinf, float, sinf(9 * x))
MATH(rand, double, rand())

static jmp_buf landing;
static __attribute__((noinline)) void descend(size_t calls) {
    if (calls == 1) longjmp(landing, 1);
    if (calls > 1) descend(calls - 1);
    sink = calls;
}
static void protect(void) { if (!setjmp(landing)) descend(size); }
static void jump(long count) { while (count--) protect(); }

static void lock(long count) {
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    while (count--) {
        pthread_mutex_lock(&mutex);
        pthread_mutex_unlock(&mutex);
    }
}

static __attribute__((noinline)) void expose_local(void) {
    long local[4] = {1};
    sink = (uintptr_t)local;
    sink = *(long *)sink;
}

static void frame(long count) { while (count--) expose_local(); }

static void nap(long count) { while (count--) usleep(size); }

static void (*job)(long count);
static void *do_job(void *count) {
    job((long)count);
    return NULL;
}

static void run_threads(int threads, void (*shared)(long), long count) {
    pthread_t started[2];
    job = shared;
    for (int i = 0; i < threads; i++) pthread_create(&started[i], NULL, do_job, (void *)(count / threads));
    for (int i = 0; i < threads; i++) pthread_join(started[i], NULL);
}

static void one_thread(long count) { run_threads(1, allocate_and_free, count); }
static void two_threads(long count) { run_threads(2, allocate_and_free, count); }
static void contend(long count) { run_threads(2, lock, count); }

static const struct row {
    const char *name;
    void (*run)(long count);
    size_t size;
} rows[] = {
    {"malloc-24", allocate_and_free, 24},     {"malloc-4k", allocate_and_free, 4096},
    {"malloc-1m", allocate_and_free, 1 << 20}, {"malloc-mixed", allocate_mixed, 512},
    {"malloc-list", allocate_list, 40},       {"realloc-1k", grow, 1024},
    {"realloc-1m", grow, 1 << 20},
    {"memcpy-12", copy, 12},                  {"memcpy-64k", copy, LARGE},
    {"memset-12", fill, 12},                  {"memset-64k", fill, LARGE},
    {"memcmp-12", compare_memory, 12},        {"memcmp-64k", compare_memory, LARGE},
    {"strlen-12", measure, 12},               {"strlen-64k", measure, LARGE},
    {"strcmp-12", compare_text, 12},          {"strcmp-64k", compare_text, LARGE},
    {"strchr-12", find, 12},                  {"strchr-64k", find, LARGE},
    {"strncmp-start", compare_start, LARGE},  {"printf-64k", print_text, LARGE},
    {"strstr-12", search, 12},                {"strstr-64k", search, LARGE},
    {"strcpy-12", copy_text, 12},             {"strcpy-64k", copy_text, LARGE},
    {"printf-integers", print_integers, 0},   {"printf-fixed", print_fixed, 0},
    {"printf-general", print_general, 0},     {"sscanf", scan, 0},
    {"strtod-short", read_double, 0},         {"strtod-long", read_double, 1},
    {"strtod-1000", read_digits, 1000},       {"sscanf-start", scan_start, 0},
    {"strtol", read_long, 1},
    {"putc", put_bytes, 0},                   {"getc", get_bytes, 0},
    {"fwrite-16", write_blocks, 16},          {"fwrite-64k", write_blocks, LARGE},
    {"fread-16", read_blocks, 16},            {"fread-64k", read_blocks, LARGE},
    {"qsort-10", sort, 10},                   {"qsort-10000", sort, NUMBERS},
    {"math-exp", time_exp, 0},                {"math-log", time_log, 0},
    {"math-pow", time_pow, 0},                {"math-sin", time_sin, 0},
    {"math-tan", time_tan, 0},                {"math-atan2", time_atan2, 0},
    {"math-acos", time_acos, 0},              {"math-tanh", time_tanh, 0},
    {"math-hypot", time_hypot, 0},            {"math-fmod", time_fmod, 0},
    {"math-round", time_round, 0},            {"math-expf", time_expf, 0},
    {"math-logf", time_logf, 0},              {"math-powf", time_powf, 0},
    {"math-sinf", time_sinf, 0},              {"math-rand", time_rand, 0},
    {"math-lgamma", time_lgamma, 0},          {"math-expl", time_expl, 0},
    {"setjmp", jump, 0},                      {"longjmp", jump, 1},
    {"mutex", lock, 0},                       {"frame", frame, 0},
    {"longjmp-100", jump, 100},               {"usleep-10", nap, 10},
    /* From here on the process has had threads, and both libraries take locks. */
    {"threaded-malloc-1", one_thread, 24},    {"threaded-malloc-2", two_threads, 24},
    {"threaded-list", allocate_list, 40},     {"threaded-mutex", lock, 0},
    {"threaded-putc", put_bytes, 0},          {"threaded-getc", get_bytes, 0},
    {"threaded-frame", frame, 0},             {"threaded-contention", contend, 0},
};

static double time_of(const struct row *row, long count) {
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    row->run(count);
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (end.tv_sec - start.tv_sec) * 1e9 + (end.tv_nsec - start.tv_nsec);
}

/* The best of many short runs is little disturbed by other processes. */
static double best_time(const struct row *row, long count, int runs) {
    double best = time_of(row, count);
    while (--runs) {
        double time = time_of(row, count);
        if (time < best) best = time;
    }
    return best;
}

static double time_per_operation(const struct row *row) {
    long count = row->run == one_thread || row->run == two_threads || row->run == contend ? 1 << 18 : 1;
    while (best_time(row, count, 2) < 1e6) count *= 2;
    return best_time(row, count, 20) / count;
}

int main(int argc, char **argv) {
    file = tmpfile();
    memset(first, 'a', LARGE);
    fwrite(first, 1, LARGE, file);
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        int selected = argc == 1;
        for (int j = 1; j < argc; j++) selected |= strstr(rows[i].name, argv[j]) != NULL;
        if (!selected) continue;
        memcpy(second, first, sizeof second);
        rewind(file);
        size = rows[i].size;
        printf("%-20s %9.1f\n", rows[i].name, time_per_operation(&rows[i]));
    }
}
