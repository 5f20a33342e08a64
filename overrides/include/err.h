#ifndef _ERR_H
#define _ERR_H

#include <cxgo.h>
#include <features.h>
#include <stdarg.h>

void warn(__view __optional const char *format, ...) __go("creport.Warn") __prints;
void warnx(__view __optional const char *format, ...) __go("creport.Warnx") __prints;
void vwarn(__view __optional const char *format, va_list arguments) __go("creport.Vwarn") __prints;
void vwarnx(__view __optional const char *format, va_list arguments) __go("creport.Vwarnx") __prints;
_Noreturn void err(int status, __view const char *format, ...) __go("creport.Err") __prints;
_Noreturn void errx(int status, __view const char *format, ...) __go("creport.Errx") __prints;
_Noreturn void verr(int status, __view const char *format, va_list arguments) __go("creport.Verr") __prints;
_Noreturn void verrx(int status, __view const char *format, va_list arguments) __go("creport.Verrx") __prints;

#endif
