#ifndef _ARPA_INET_H
#define _ARPA_INET_H

#include <netinet/in.h>

int inet_pton(int family, __text const char *text, __view void *address) __go("cnet.InetPton");
const char *inet_ntop(int family, __view const void *address, __view char *buffer, socklen_t size) __go("cnet.InetNtop") __into(3);
int inet_aton(__text const char *text, struct in_addr *address) __go("cnet.InetAton");
in_addr_t inet_addr(__text const char *text) __go("cnet.InetAddr");
char *inet_ntoa(struct in_addr address) __go("cnet.InetNtoa") __text;

#endif
