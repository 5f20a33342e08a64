#ifndef _ERROR_H
#define _ERROR_H

#include <cxgo.h>
#include <features.h>

extern unsigned error_message_count __go("creport.ErrorCount");

void error(int status, int code, __text const char *format, ...) __go("creport.Error") __prints;
void error_at_line(int status, int code, __view const char *file, unsigned line, __text const char *format, ...) __go("creport.ErrorAtLine") __prints;

#endif
