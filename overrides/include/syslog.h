#ifndef _SYSLOG_H
#define _SYSLOG_H

#include <cxgo.h>
#include <features.h>
#include <stdarg.h>

#define LOG_EMERG 0
#define LOG_ALERT 1
#define LOG_CRIT 2
#define LOG_ERR 3
#define LOG_WARNING 4
#define LOG_NOTICE 5
#define LOG_INFO 6
#define LOG_DEBUG 7

#define LOG_KERN 0
#define LOG_USER 8
#define LOG_MAIL 16
#define LOG_DAEMON 24
#define LOG_AUTH 32
#define LOG_SYSLOG 40
#define LOG_CRON 72
#define LOG_LPR 48
#define LOG_NEWS 56
#define LOG_UUCP 64
#define LOG_FTP 88
#define LOG_PRIMASK 7
#define LOG_FACMASK 1016
#define LOG_AUTHPRIV 80
#define LOG_LOCAL0 128
#define LOG_LOCAL1 136
#define LOG_LOCAL2 144
#define LOG_LOCAL3 152
#define LOG_LOCAL4 160
#define LOG_LOCAL5 168
#define LOG_LOCAL6 176
#define LOG_LOCAL7 184

#define LOG_PID 0x01
#define LOG_CONS 0x02
#define LOG_ODELAY 0x04
#define LOG_NDELAY 0x08
#define LOG_NOWAIT 0x10
#define LOG_PERROR 0x20

#define LOG_MASK(priority) (1 << (priority))
#define LOG_UPTO(priority) ((2 << (priority)) - 1)
#define LOG_PRI(priority) ((priority) & 7)
#define LOG_FAC(priority) (((priority) & 0x3f8) >> 3)
#define LOG_MAKEPRI(facility, severity) ((facility) | (severity))

void openlog(__view const char *tag, int options, int facility) __go("csyslog.Open");
void closelog(void) __go("csyslog.Close");
int setlogmask(int mask) __go("csyslog.SetMask");
void syslog(int priority, __text const char *format, ...) __go("csyslog.Log") __prints;
void vsyslog(int priority, __text const char *format, va_list arguments) __go("csyslog.Vlog") __prints;

#endif
