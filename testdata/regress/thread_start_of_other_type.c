/* A thread's function may be cast from another type, or come from a union. */
#include <pthread.h>
#include <stdio.h>
static void plain(int *number) { printf("%d\n", *number); }
static void *usual(void *number) { return printf("%d\n", *(int *)number), NULL; }
static union { void *(*start)(void *); long number; } either;
int main(void) {
    pthread_t id;
    int number = 3;
    pthread_create(&id, NULL, (void *(*)(void *))plain, &number);
    pthread_join(id, NULL);
    either.start = usual;
    printf("%d\n", either.number != 0);
    pthread_create(&id, NULL, either.start, &number);
    pthread_join(id, NULL);
}
