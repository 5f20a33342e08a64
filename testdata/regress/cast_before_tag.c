/* C casts to the larger struct first, and only then tests the tag that says whether it is one. */
#include <stdio.h>
#include <stdlib.h>

struct head { int tag; };
struct large { struct head head; const char *name; long cells[100000]; };
struct other { int tag; long cells[100000]; };
struct small { int tag; };

static long by_member(struct head *head) {
    struct large *large = (struct large *)head;
    return head->tag == 2 ? large->cells[9] : head->tag;
}

static long by_void(void *object) {
    struct large *large = object;
    return ((struct head *)object)->tag == 2 ? large->cells[9] : large->head.tag;
}

static long by_prefix(struct small *small) {
    struct other *other = (struct other *)small;
    return other->tag == 2 ? other->cells[9] : other->tag;
}

static struct head global = {5};
static struct small small_global = {6};

int main(void) {
    struct head local = {1}, *allocated = malloc(sizeof *allocated);
    struct large *large = calloc(1, sizeof *large);
    struct small small = {4}, *small_allocated = malloc(sizeof *small_allocated);
    allocated->tag = 3, large->head.tag = 2, large->cells[9] = 99, small_allocated->tag = 7;
    printf("%ld %ld %ld %ld\n", by_member(&local), by_member(allocated), by_member(&global), by_member(&large->head));
    printf("%ld %ld %ld %ld\n", by_void(&local), by_void(allocated), by_void(&global), by_void(large));
    printf("%ld %ld %ld\n", by_prefix(&small), by_prefix(small_allocated), by_prefix(&small_global));
}
