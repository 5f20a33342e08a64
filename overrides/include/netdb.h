#ifndef _NETDB_H
#define _NETDB_H

#include <netinet/in.h>

#define AI_PASSIVE 0x01
#define AI_CANONNAME 0x02
#define AI_NUMERICHOST 0x04
#define AI_V4MAPPED 0x08
#define AI_ALL 0x10
#define AI_ADDRCONFIG 0x20
#define AI_NUMERICSERV 0x400

#define NI_NUMERICHOST 1
#define NI_NUMERICSERV 2
#define NI_NOFQDN 4
#define NI_NAMEREQD 8
#define NI_DGRAM 16
#define NI_MAXHOST 1025
#define NI_MAXSERV 32

#define EAI_BADFLAGS (-1)
#define EAI_NONAME (-2)
#define EAI_AGAIN (-3)
#define EAI_FAIL (-4)
#define EAI_NODATA (-5)
#define EAI_FAMILY (-6)
#define EAI_SOCKTYPE (-7)
#define EAI_SERVICE (-8)
#define EAI_ADDRFAMILY (-9)
#define EAI_MEMORY (-10)
#define EAI_SYSTEM (-11)
#define EAI_OVERFLOW (-12)

#define HOST_NOT_FOUND 1
#define TRY_AGAIN 2
#define NO_RECOVERY 3
#define NO_DATA 4
#define NO_ADDRESS 4
#define NETDB_SUCCESS 0
#define NETDB_INTERNAL (-1)

struct __go_type("cnetdb.Addrinfo") addrinfo {
    int ai_flags, ai_family, ai_socktype, ai_protocol;
    socklen_t ai_addrlen;
    struct sockaddr *ai_addr;
    char *ai_canonname;
    struct addrinfo *ai_next;
};

struct __go_type("cnetdb.Hostent") hostent {
    char *h_name, **h_aliases;
    int h_addrtype, h_length;
    char **h_addr_list;
};
#define h_addr h_addr_list[0]

struct __go_type("cnetdb.Servent") servent {
    char *s_name, **s_aliases;
    int s_port;
    char *s_proto;
};

struct __go_type("cnetdb.Protoent") protoent {
    char *p_name, **p_aliases;
    int p_proto;
};

extern int h_errno __go("cnetdb.HostError");

int getaddrinfo(__view __optional const char *host, __view __optional const char *service, const struct addrinfo *hints, struct addrinfo **result) __go("cnetdb.Getaddrinfo");
void freeaddrinfo(__kept struct addrinfo *list) __go("cnetdb.Freeaddrinfo");
int getnameinfo(__view const void *address, socklen_t size, __view char *host, socklen_t host_size,
                __view char *service, socklen_t service_size, int flags) __go("cnetdb.Getnameinfo");
const char *gai_strerror(int code) __go("cnetdb.GaiStrerror") __text;
struct hostent *gethostbyname(__text const char *name) __go("cnetdb.Gethostbyname");
struct hostent *gethostbyaddr(__view const void *address, socklen_t size, int family) __go("cnetdb.Gethostbyaddr");
void herror(__view __optional const char *prefix) __go("cnetdb.Herror");
const char *hstrerror(int code) __go("cnetdb.Hstrerror") __text;
struct servent *getservbyname(__text const char *name, __view __optional const char *protocol) __go("cnetdb.Getservbyname");
struct servent *getservbyport(int port, __view const char *protocol) __go("cnetdb.Getservbyport");
struct protoent *getprotobyname(__text const char *name) __go("cnetdb.Getprotobyname");
struct protoent *getprotobynumber(int number) __go("cnetdb.Getprotobynumber");

/* No table stays open between look-ups. */
#define sethostent(stay_open) ((void)(stay_open))
#define endhostent() ((void)0)
#define setservent(stay_open) ((void)(stay_open))
#define endservent() ((void)0)
#define setprotoent(stay_open) ((void)(stay_open))
#define endprotoent() ((void)0)

#endif
