#ifndef _SYS_RANDOM_H
#define _SYS_RANDOM_H

#include <cxgo.h>
#include <cxgo/types.h>
#include <features.h>

#define GRND_NONBLOCK 1
#define GRND_RANDOM 2

ssize_t getrandom(__view __sized(2) void *buffer, size_t size, unsigned flags) __go("centropy.Getrandom");
int getentropy(__view __sized(2) void *buffer, size_t size) __go("centropy.Getentropy");

#endif
