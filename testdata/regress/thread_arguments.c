/* A thread's argument goes to its function, so the job and what it points to stay managed. */
#include <pthread.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <threads.h>
struct job { const int *values; int count; long sum; char *name; };
static void *add(void *argument) {
    struct job *job = argument;
    for (int i = 0; i < job->count; i++) job->sum += job->values[i];
    job->name = strdup(job->sum & 1 ? "odd" : "even");
    return NULL;
}
static int shout(void *text) { return (int)strlen(text); }
static void *twice(void *number) { return (void *)((intptr_t)number * 2); }
int main(void) {
    int *values = malloc(100 * sizeof *values);
    for (int i = 0; i < 100; i++) values[i] = i * i;
    struct job jobs[4];
    pthread_t ids[4];
    for (int i = 0; i < 4; i++) {
        jobs[i] = (struct job){values + i * 25, 25};
        pthread_create(&ids[i], NULL, add, &jobs[i]);
    }
    for (int i = 0; i < 4; i++) {
        pthread_join(ids[i], NULL);
        printf("%ld %s\n", jobs[i].sum, jobs[i].name);
    }
    thrd_t id;
    int length;
    char text[] = "hello";
    thrd_create(&id, shout, text);
    thrd_join(id, &length);
    void *result;
    pthread_create(&ids[0], NULL, twice, (void *)(intptr_t)21);
    pthread_join(ids[0], &result);
    printf("%d %ld\n", length, (long)(intptr_t)result);
}
