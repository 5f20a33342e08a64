/* Linux's own interfaces, which programs use once they see __linux__. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/timerfd.h>
#include <sys/vfs.h>
#include <unistd.h>

struct source {
    const char *name;
    int fd;
};

static void watch(int epoll, const char *name, int fd) {
    struct source *source = malloc(sizeof *source);
    *source = (struct source){name, fd};
    struct epoll_event event = {.events = EPOLLIN, .data.ptr = source};
    printf("watch %s: %d\n", name, epoll_ctl(epoll, EPOLL_CTL_ADD, fd, &event));
}

static void serve(int epoll, int milliseconds) {
    struct epoll_event events[4];
    int count = epoll_wait(epoll, events, 4, milliseconds);
    printf("%d ready", count);
    for (int i = 0; i < count; i++) {
        struct source *source = events[i].data.ptr;
        eventfd_t value = 0;
        int status = eventfd_read(source->fd, &value);
        printf(", %s %x %d %lu", source->name, events[i].events, status, value);
    }
    puts("");
}

static void event_loop(void) {
    int epoll = epoll_create1(EPOLL_CLOEXEC), first = eventfd(0, EFD_NONBLOCK), second = eventfd(0, 0);
    int timer = timerfd_create(CLOCK_MONOTONIC, 0);
    watch(epoll, "first", first);
    watch(epoll, "second", second);
    watch(epoll, "timer", timer);
    watch(epoll, "closed", 999);
    serve(epoll, 1);
    eventfd_write(first, 3);
    eventfd_write(second, 4);
    serve(epoll, -1);
    eventfd_t value;
    printf("drained %d\n", eventfd_read(first, &value) == -1 && errno == EAGAIN);
    struct itimerspec due = {0}, left;
    clock_gettime(CLOCK_MONOTONIC, &due.it_value);
    due.it_value.tv_sec += 1000;
    timerfd_settime(timer, TFD_TIMER_ABSTIME, &due, NULL);
    timerfd_gettime(timer, &left);
    printf("one clock %d\n", left.it_value.tv_sec / 100 == 9);
    due.it_value.tv_sec -= 1000;
    timerfd_settime(timer, TFD_TIMER_ABSTIME, &due, NULL);
    serve(epoll, -1);
    printf("%d %d\n", epoll_ctl(epoll, EPOLL_CTL_DEL, first, NULL), epoll_create(0));
}

static void files(void) {
    char folder[] = "/tmp/linux_calls.XXXXXX", path[64];
    int changes = inotify_init(), number = inotify_add_watch(changes, mkdtemp(folder), IN_CREATE);
    sprintf(path, "%s/made", folder);
    close(creat(path, 0600));
    _Alignas(struct inotify_event) char buffer[256];
    struct inotify_event *event = (struct inotify_event *)buffer;
    read(changes, buffer, sizeof buffer);
    printf("%s %x %d\n", event->name, event->mask, inotify_rm_watch(changes, number));
    struct statfs own;
    struct statvfs portable;
    statfs(path, &own);
    statvfs(path, &portable);
    printf("same volume %d, readable %d\n", own.f_blocks == portable.f_blocks, eaccess(path, R_OK));
    remove(path);
    remove(folder);
    int memory = memfd_create("scratch", MFD_CLOEXEC);
    struct stat status;
    fallocate(memory, 0, 0, 5000);
    fstat(memory, &status);
    fstatfs(memory, &own);
    printf("%ld %d %lx\n", status.st_size, fcntl(memory, F_GETFD), own.f_type);
}

static void *name_thread(void *main_number) {
    char name[16];
    prctl(PR_SET_NAME, "a name that is too long");
    prctl(PR_GET_NAME, name);
    printf("%s %d\n", name, gettid() != (long)main_number && gettid() == syscall(SYS_gettid));
    return NULL;
}

static void process(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, name_thread, (void *)(long)gettid());
    pthread_join(thread, NULL);
    unsigned long random[2] = {0};
    long count = syscall(SYS_getrandom, random, sizeof random, 0);
    printf("%d %ld %d\n", gettid() == getpid(), count, random[1] != 0);
    struct sysinfo machine;
    sysinfo(&machine);
    printf("%d\n", machine.totalram * machine.mem_unit / getauxval(AT_PAGESZ) == sysconf(_SC_PHYS_PAGES));
}

static void interfaces(void) {
    char name[IF_NAMESIZE];
    printf("%s %u\n", if_indextoname(if_nametoindex("lo"), name), if_nametoindex("no such"));
    struct ifaddrs *list;
    int found = 0;
    getifaddrs(&list);
    for (struct ifaddrs *each = list; each; each = each->ifa_next)
        if (each->ifa_addr && each->ifa_addr->sa_family == AF_INET && each->ifa_flags & IFF_LOOPBACK)
            found |= ntohl(((struct sockaddr_in *)each->ifa_addr)->sin_addr.s_addr) == INADDR_LOOPBACK &&
                     ntohl(((struct sockaddr_in *)each->ifa_netmask)->sin_addr.s_addr) == 0xff000000;
    freeifaddrs(list);
    printf("loopback %d\n", found);
}

static void control_messages(void) {
    _Alignas(struct cmsghdr) char room[CMSG_SPACE(4) + CMSG_SPACE(9)] = {0};
    struct msghdr message = {.msg_control = room, .msg_controllen = sizeof room};
    int size = 4;
    for (struct cmsghdr *each = CMSG_FIRSTHDR(&message); each; each = CMSG_NXTHDR(&message, each), size += 5) {
        each->cmsg_len = CMSG_LEN(size);
        printf("data at %td\n", (char *)CMSG_DATA(each) - room);
    }
}

int main(void) {
    event_loop();
    files();
    process();
    interfaces();
    control_messages();
}
