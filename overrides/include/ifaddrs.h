#ifndef _IFADDRS_H
#define _IFADDRS_H

#include <cxgo/word.h>
#include <sys/socket.h>

struct __go_type("cnetdb.Ifaddrs") ifaddrs {
    struct ifaddrs *ifa_next;
    char *ifa_name;
    unsigned int ifa_flags;
    struct sockaddr *ifa_addr, *ifa_netmask, *ifa_broadaddr;
    __cxgo_word ifa_data;
};
#define ifa_dstaddr ifa_broadaddr

int getifaddrs(struct ifaddrs **list) __go("cnetdb.Getifaddrs");
void freeifaddrs(__kept struct ifaddrs *list) __go("cnetdb.Freeifaddrs");

#endif
