/* A handler without SA_RESTART changes neither a timeout nor how much a socket takes without blocking. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <unistd.h>

static void on_signal(int number) { (void)number; }
static char data[1 << 20];

int main(void) {
    struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGALRM, &action, 0);
    alarm(60);
    int ends[2], room = 100000;
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    setsockopt(ends[0], SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
    long sent = 0;
    for (int i = 0; i < 3; i++) sent += write(ends[0], data, 20000) + send(ends[0], data, 10000, 0);
    printf("%ld %ld\n", sent, (long)send(ends[0], data, 1000, MSG_DONTWAIT));

    struct timeval limit = {0, 20000};
    setsockopt(ends[0], SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
    sent = send(ends[0], data, sizeof data, 0);
    printf("a part: %d\n", sent > 0 && sent < (long)sizeof data);
    sent = send(ends[0], data, sizeof data, 0);
    printf("send %ld %d\n", sent, errno == EAGAIN);
    sent = write(ends[0], data, sizeof data);
    printf("write %ld %d\n", sent, errno == EAGAIN);

    pipe(ends);
    sent = read(ends[1], data, 1);
    printf("the wrong end %ld %d\n", sent, errno == EBADF);
}
