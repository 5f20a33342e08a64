#include <alloca.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int hidden(int n) { return n; }
static void show(long n) { printf(" %ld", n); }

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
