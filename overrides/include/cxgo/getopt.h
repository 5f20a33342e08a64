#ifndef _CXGO_GETOPT_H
#define _CXGO_GETOPT_H

#include <cxgo.h>
#include <features.h>

extern char *optarg __go("cgetopt.Optarg");
extern int optind __go("cgetopt.Optind");
extern int opterr __go("cgetopt.Opterr");
extern int optopt __go("cgetopt.Optopt");

/* A program that asks for POSIX alone gets no options after its operands. */
#if defined __USE_POSIX && !defined __USE_MISC && !defined _GETOPT_H && defined _POSIX_C_SOURCE
int getopt(int argc, char *const argv[], __text const char *letters) __go("cgetopt.Posix");
#else
int getopt(int argc, char *const argv[], __text const char *letters) __go("cgetopt.Getopt");
#endif

#endif
