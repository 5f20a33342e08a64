#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#define OWNER(p, type, member) ((type *)((char *)(p) - offsetof(type, member)))

struct link { struct link *next; };
struct task { int *items; struct link link; };
struct hook { int unused; };
struct job { long id; struct hook hook; };
struct chore { long id; struct hook hook; };
struct mark { int unused; };
struct page { long id; struct mark mark; };

// shows: libc\.Owner\[

// fires
static struct task *task_of(struct link *link) { return OWNER(link, struct task, link); }

// stays: the member may lie in another struct
static struct job *job_of(struct hook *hook) { return OWNER(hook, struct job, hook); }

// stays: the pointer may be null
static struct page *page_of(struct mark *mark) { return OWNER(mark, struct page, mark); }

int main(void) {
    struct task *task = calloc(1, sizeof *task);
    task->items = calloc(2, sizeof(int));
    task->items[1] = 6;
    struct job job = {1};
    struct chore chore = {2};
    struct page page = {3};
    printf("%d %ld %ld\n", task_of(&task->link)->items[1], job_of(&job.hook)->id, job_of(&chore.hook)->id);
    printf("%ld %d\n", page_of(&page.mark)->id, &page_of(NULL)->mark == NULL);
    return 0;
}
