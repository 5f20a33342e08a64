#ifndef _EXECINFO_H
#define _EXECINFO_H

#include <cxgo.h>
#include <features.h>

int backtrace(void **frames, int size) __go("csys.Backtrace") __unavailable("Go's frames have no C addresses, so it finds none");
char **backtrace_symbols(void *const *frames, int count) __go("csys.BacktraceSymbols");
void backtrace_symbols_fd(void *const *frames, int count, int fd) __go("csys.BacktraceSymbolsFd");

#endif
