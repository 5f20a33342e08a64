#ifndef _ERR_H
#define _ERR_H

#include <cxgo.h>
#include <features.h>
#include <stdarg.h>

void warn(__view const char *format, ...) __go("creport.Warn");
void warnx(__view const char *format, ...) __go("creport.Warnx");
void vwarn(__view const char *format, va_list arguments) __go("creport.Vwarn");
void vwarnx(__view const char *format, va_list arguments) __go("creport.Vwarnx");
_Noreturn void err(int status, __view const char *format, ...) __go("creport.Err");
_Noreturn void errx(int status, __view const char *format, ...) __go("creport.Errx");
_Noreturn void verr(int status, __view const char *format, va_list arguments) __go("creport.Verr");
_Noreturn void verrx(int status, __view const char *format, va_list arguments) __go("creport.Verrx");

#endif
