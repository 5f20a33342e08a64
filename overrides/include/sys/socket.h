#ifndef _SYS_SOCKET_H
#define _SYS_SOCKET_H

#include <sys/uio.h>

#define AF_UNSPEC 0
#define AF_UNIX 1
#define AF_LOCAL AF_UNIX
#define AF_INET 2
#define AF_INET6 10
#define PF_UNSPEC AF_UNSPEC
#define PF_UNIX AF_UNIX
#define PF_LOCAL AF_UNIX
#define PF_INET AF_INET
#define PF_INET6 AF_INET6

#define SOCK_STREAM 1
#define SOCK_DGRAM 2
#define SOCK_RAW 3
#define SOCK_SEQPACKET 5
#define SOCK_NONBLOCK 04000
#define SOCK_CLOEXEC 02000000
#define SOMAXCONN 4096
#define SHUT_RD 0
#define SHUT_WR 1
#define SHUT_RDWR 2

#define SOL_SOCKET 1
#define SO_DEBUG 1
#define SO_REUSEADDR 2
#define SO_TYPE 3
#define SO_ERROR 4
#define SO_DONTROUTE 5
#define SO_BROADCAST 6
#define SO_SNDBUF 7
#define SO_RCVBUF 8
#define SO_KEEPALIVE 9
#define SO_OOBINLINE 10
#define SO_LINGER 13
#define SO_REUSEPORT 15
#define SO_RCVLOWAT 18
#define SO_SNDLOWAT 19
#define SO_RCVTIMEO 20
#define SO_SNDTIMEO 21
#define SO_ACCEPTCONN 30
#define SCM_RIGHTS 1

#define MSG_OOB 0x01
#define MSG_PEEK 0x02
#define MSG_DONTROUTE 0x04
#define MSG_CTRUNC 0x08
#define MSG_TRUNC 0x20
#define MSG_DONTWAIT 0x40
#define MSG_EOR 0x80
#define MSG_WAITALL 0x100
#define MSG_NOSIGNAL 0x4000
#define MSG_MORE 0x8000

typedef unsigned int socklen_t;
typedef unsigned short sa_family_t;

struct __go_type("cnet.Sockaddr") sockaddr {
    sa_family_t sa_family;
    char sa_data[14];
};

struct sockaddr_storage {
    sa_family_t ss_family;
    char __ss_padding[118];
    unsigned long __ss_align;
};

struct linger {
    int l_onoff, l_linger;
};

struct __go_type("cnet.Message") msghdr {
    void *msg_name;
    socklen_t msg_namelen;
    struct iovec *msg_iov;
    size_t msg_iovlen;
    void *msg_control;
    size_t msg_controllen;
    int msg_flags;
};

struct cmsghdr {
    size_t cmsg_len;
    int cmsg_level, cmsg_type;
};

#define CMSG_ALIGN(size) (((size) + 7) & ~(size_t)7)
#define CMSG_LEN(size) (sizeof(struct cmsghdr) + (size))
#define CMSG_SPACE(size) CMSG_LEN(CMSG_ALIGN(size))
#define CMSG_DATA(header) ((unsigned char *)((header) + 1))
#define __cmsg_at(message, offset) \
    ((offset) + sizeof(struct cmsghdr) <= (message)->msg_controllen \
         ? (struct cmsghdr *)((char *)(message)->msg_control + (offset)) \
         : (struct cmsghdr *)0)
#define CMSG_FIRSTHDR(message) __cmsg_at(message, 0)
#define CMSG_NXTHDR(message, header) \
    __cmsg_at(message, (char *)(header) - (char *)(message)->msg_control + CMSG_ALIGN((header)->cmsg_len))

/* An address is a view, so that any of its structs may be passed. */
int socket(int family, int type, int protocol) __go("cnet.Socket");
int socketpair(int family, int type, int protocol, int ends[2]) __go("cnet.Socketpair");
int bind(int fd, __view const void *address, socklen_t size) __go("cnet.Bind");
int connect(int fd, __view const void *address, socklen_t size) __go("cnet.Connect");
int listen(int fd, int backlog) __go("cnet.Listen");
int accept(int fd, __view void *address, socklen_t *size) __go("cnet.Accept");
int shutdown(int fd, int how) __go("cnet.Shutdown");
int getsockname(int fd, __view void *address, socklen_t *size) __go("cnet.Getsockname");
int getpeername(int fd, __view void *address, socklen_t *size) __go("cnet.Getpeername");
int getsockopt(int fd, int level, int name, __view void *value, socklen_t *size) __go("cnet.Getsockopt");
int setsockopt(int fd, int level, int name, __view const void *value, socklen_t size) __go("cnet.Setsockopt");
ssize_t send(int fd, __view __sized(3) const void *buffer, size_t size, int flags) __go("cnet.Send");
ssize_t recv(int fd, __view __sized(3) void *buffer, size_t size, int flags) __go("cnet.Recv");
ssize_t sendto(int fd, __view __sized(3) const void *buffer, size_t size, int flags, __view const void *address, socklen_t address_size) __go("cnet.Sendto");
ssize_t recvfrom(int fd, __view __sized(3) void *buffer, size_t size, int flags, __view void *address, socklen_t *address_size) __go("cnet.Recvfrom");
ssize_t sendmsg(int fd, const struct msghdr *message, int flags) __go("cnet.Sendmsg");
ssize_t recvmsg(int fd, struct msghdr *message, int flags) __go("cnet.Recvmsg");

#ifdef __USE_GNU
int accept4(int fd, __view void *address, socklen_t *size, int flags) __go("cnet.Accept4");
#endif

#endif
