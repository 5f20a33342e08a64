#ifndef _SYS_TYPES_H
#define _SYS_TYPES_H

#include <cxgo/types.h>
#include <features.h>

typedef unsigned long dev_t, ino_t, nlink_t, fsblkcnt_t, fsfilcnt_t;
typedef long blksize_t, blkcnt_t, suseconds_t, loff_t;
typedef unsigned int id_t, useconds_t;
typedef int key_t;

typedef signed char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef unsigned char u_int8_t;
typedef unsigned short u_int16_t;
typedef unsigned int u_int32_t;
typedef unsigned long u_int64_t;

#ifdef __USE_POSIX
#include <cxgo/pthread_types.h>
#endif

#ifdef __USE_LARGEFILE64
typedef long off64_t;
typedef unsigned long ino64_t;
#endif

#ifdef __USE_MISC
typedef unsigned char u_char;
typedef unsigned short u_short, ushort;
typedef unsigned int u_int, uint;
typedef unsigned long u_long, ulong, u_quad_t;
typedef long quad_t, register_t;
typedef int daddr_t;
typedef char *caddr_t;

#include <endian.h>
#include <sys/select.h>
#endif

#endif
