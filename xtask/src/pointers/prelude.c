#define _GNU_SOURCE
#include <alloca.h>
#include <errno.h>
#include <locale.h>
#include <setjmp.h>
#include <signal.h>
#include <pthread.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* No allocator has this many bytes. */
static volatile size_t absurd = (size_t)1 << 52;

static int hidden(int n) { return n; }

/* With two calls it is too long for Go to inline, which would double the time to compile. */
static void show(long n)
{
    putchar(' ');
    printf("%ld", n);
}

/* Under GOGC=1, Go collects here and uses small blocks again. */
static void churn(void)
{
    static char *junk;
    for (int i = 0; i < 2000; i++) {
        size_t size = i % 50 ? 1 + i % 48 : 4000;
        free(junk);
        junk = malloc(size);
        memset(junk, '#', size);
    }
}

static int grow_stack(int depth)
{
    volatile char pad[512];
    pad[depth] = 1;
    return depth ? grow_stack(depth - 1) + pad[depth] : 0;
}

static void *must_allocate(size_t size)
{
    void *block = malloc(size);
    if (!block)
        abort();
    return block;
}

static void *cleared(size_t count, size_t size)
{
    void *block = must_allocate(count * size);
    memset(block, 0, count * size);
    return block;
}

static void *resize(void *old, size_t size)
{
    void *block = realloc(old, size);
    if (block == NULL)
        exit(1);
    return block;
}

static void release(void *block)
{
    if (block)
        free(block);
}

static struct {
    void *(*allocate)(size_t);
    void (*release)(void *);
} hooks = {malloc, free};
