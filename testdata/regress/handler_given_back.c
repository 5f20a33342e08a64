/* The library gives back the handler that was cast, and no adapter. */
#include <signal.h>
#include <stdio.h>
static int handler(void) { return 1; }
int main(void) {
    struct sigaction old;
    signal(SIGUSR1, (void (*)(int))handler);
    sigaction(SIGUSR1, NULL, &old);
    printf("%d\n", (void *)old.sa_handler == (void *)handler);
}
