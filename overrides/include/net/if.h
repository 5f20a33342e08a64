#ifndef _NET_IF_H
#define _NET_IF_H

#include <sys/socket.h>

#define IF_NAMESIZE 16
#define IFNAMSIZ 16
#define IFF_UP 0x1
#define IFF_BROADCAST 0x2
#define IFF_LOOPBACK 0x8
#define IFF_POINTOPOINT 0x10
#define IFF_RUNNING 0x40
#define IFF_MULTICAST 0x1000

unsigned int if_nametoindex(__text const char *name) __go("cnetdb.InterfaceIndex");
char *if_indextoname(unsigned int index, __view char *name) __go("cnetdb.InterfaceName") __into(2);

#endif
