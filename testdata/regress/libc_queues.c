/* <sys/queue.h>: every way to insert and remove. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/queue.h>

struct item {
    int value;
    SLIST_ENTRY(item) single;
    STAILQ_ENTRY(item) queued;
    LIST_ENTRY(item) listed;
    TAILQ_ENTRY(item) both;
};

static SLIST_HEAD(, item) single = SLIST_HEAD_INITIALIZER(single);
static STAILQ_HEAD(, item) queued = STAILQ_HEAD_INITIALIZER(queued), more_queued = STAILQ_HEAD_INITIALIZER(more_queued);
static LIST_HEAD(, item) listed;
static TAILQ_HEAD(items, item) both = TAILQ_HEAD_INITIALIZER(both), more = TAILQ_HEAD_INITIALIZER(more);

static void show(void) {
    struct item *i;
    SLIST_FOREACH(i, &single, single) printf("%d", i->value);
    putchar(' ');
    STAILQ_FOREACH(i, &queued, queued) printf("%d", i->value);
    putchar(' ');
    LIST_FOREACH(i, &listed, listed) printf("%d", i->value);
    putchar(' ');
    TAILQ_FOREACH(i, &both, both) printf("%d", i->value);
    putchar(' ');
    TAILQ_FOREACH_REVERSE(i, &both, items, both) printf("%d", i->value);
    putchar('\n');
}

int main(void) {
    struct item *items[6];
    for (int i = 0; i < 6; i++) (items[i] = malloc(sizeof(struct item)))->value = i;
    for (int i = 0; i < 3; i++) {
        SLIST_INSERT_HEAD(&single, items[i], single);
        STAILQ_INSERT_TAIL(&queued, items[i], queued);
        LIST_INSERT_HEAD(&listed, items[i], listed);
        TAILQ_INSERT_TAIL(&both, items[i], both);
    }
    SLIST_INSERT_AFTER(items[1], items[3], single);
    STAILQ_INSERT_AFTER(&queued, items[2], items[3], queued);
    STAILQ_INSERT_HEAD(&more_queued, items[4], queued);
    STAILQ_CONCAT(&queued, &more_queued);
    LIST_INSERT_AFTER(items[0], items[3], listed);
    LIST_INSERT_BEFORE(items[2], items[4], listed);
    TAILQ_INSERT_AFTER(&both, items[2], items[3], both);
    TAILQ_INSERT_BEFORE(items[0], items[4], both);
    TAILQ_INSERT_HEAD(&more, items[5], both);
    TAILQ_CONCAT(&both, &more, both);
    show();

    SLIST_REMOVE(&single, items[3], item, single);
    SLIST_REMOVE_HEAD(&single, single);
    STAILQ_REMOVE(&queued, items[4], item, queued);
    STAILQ_REMOVE_HEAD(&queued, queued);
    STAILQ_INSERT_TAIL(&queued, items[5], queued);
    LIST_REMOVE(items[4], listed);
    LIST_REMOVE(items[1], listed);
    TAILQ_REMOVE(&both, items[5], both);
    TAILQ_REMOVE(&both, items[1], both);
    show();

    while (!TAILQ_EMPTY(&both)) TAILQ_REMOVE(&both, TAILQ_FIRST(&both), both);
    while (!STAILQ_EMPTY(&queued)) STAILQ_REMOVE_HEAD(&queued, queued);
    TAILQ_INSERT_TAIL(&both, items[0], both);
    STAILQ_INSERT_TAIL(&queued, items[0], queued);
    show();
}
