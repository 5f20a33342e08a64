#ifndef _SYS_PARAM_H
#define _SYS_PARAM_H

#include <endian.h>
#include <limits.h>
#include <signal.h>
#include <sys/types.h>

#define MAXPATHLEN 4096
#define MAXHOSTNAMELEN 64
#define MAXSYMLINKS 20
#define NOFILE 256
#define NCARGS 131072
#define NGROUPS 65536
#define EXEC_PAGESIZE 4096
#define NBBY 8
#define DEV_BSIZE 512
#define HZ 100

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define howmany(size, unit) (((size) + (unit) - 1) / (unit))
#define roundup(size, unit) (howmany(size, unit) * (unit))
#define powerof2(n) (!((n) & ((n) - 1)))
#define setbit(bytes, i) ((bytes)[(i) / 8] |= 1 << (i) % 8)
#define clrbit(bytes, i) ((bytes)[(i) / 8] &= ~(1 << (i) % 8))
#define isset(bytes, i) ((bytes)[(i) / 8] & 1 << (i) % 8)
#define isclr(bytes, i) (!isset(bytes, i))

#endif
