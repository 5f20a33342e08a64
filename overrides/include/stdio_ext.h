#ifndef _STDIO_EXT_H
#define _STDIO_EXT_H

#include <stdio.h>

#define FSETLOCKING_QUERY 0
#define FSETLOCKING_INTERNAL 1
#define FSETLOCKING_BYCALLER 2

size_t __fpending(__receiver FILE *) __go(".Pending");
void __fpurge(__receiver FILE *) __go(".Purge");
int __freadable(__receiver FILE *) __go(".Readable");
int __fwritable(__receiver FILE *) __go(".Writable");
int __freading(__receiver FILE *) __go(".Reading");
int __fwriting(__receiver FILE *) __go(".Writing");
int __fsetlocking(__receiver FILE *, int) __go(".SetLocking");

#endif
