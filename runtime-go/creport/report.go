// Package creport is the messages of <err.h> and <error.h>.
package creport

import (
	"strconv"

	"cxgo-rs/runtime-go/libc"
	"cxgo-rs/runtime-go/stdio"
)

// ErrorCount is error_message_count.
var ErrorCount uint32

func report[S any](origin string, format S, arguments []any, reason string) {
	message, _ := stdio.Format(libc.Text(format), arguments)
	if !libc.IsNull(format) && reason != "" {
		reason = ": " + reason
	}
	stdio.Fprintf(stdio.Stderr, "%s: %s%s\n", origin, string(message), reason)
}

// Warn prints the program's name, a message and errno's text.
func Warn[S any](format S, arguments ...any) {
	report(libc.Text(libc.ProgramShortName), format, arguments, libc.ErrorMessage(*libc.Errno()))
}

// Warnx is Warn without errno.
func Warnx[S any](format S, arguments ...any) {
	report(libc.Text(libc.ProgramShortName), format, arguments, "")
}

// Err is Warn and exit.
func Err[S any](status int32, format S, arguments ...any) {
	Warn(format, arguments...)
	libc.Exit(status)
}

// Errx is Warnx and exit.
func Errx[S any](status int32, format S, arguments ...any) {
	Warnx(format, arguments...)
	libc.Exit(status)
}

// Vwarn is Warn with a va_list.
func Vwarn[S any](format S, list *libc.VaList) { Warn(format, list.Rest()...) }

// Vwarnx is Warnx with a va_list.
func Vwarnx[S any](format S, list *libc.VaList) { Warnx(format, list.Rest()...) }

// Verr is Err with a va_list.
func Verr[S any](status int32, format S, list *libc.VaList) { Err(status, format, list.Rest()...) }

// Verrx is Errx with a va_list.
func Verrx[S any](status int32, format S, list *libc.VaList) { Errx(status, format, list.Rest()...) }

// Error prints a message, with code's text unless that is 0, and exits unless status is 0.
func Error(status, code int32, format string, arguments ...any) {
	reportError(status, code, libc.Text(libc.ProgramName), format, arguments)
}

// ErrorAtLine is Error with a place in a file, unless that is null.
func ErrorAtLine[S any](status, code int32, file S, line uint32, format string, arguments ...any) {
	origin := libc.Text(libc.ProgramName)
	if !libc.IsNull(file) {
		origin += ":" + libc.Text(file) + ":" + strconv.Itoa(int(line))
	}
	reportError(status, code, origin, format, arguments)
}

func reportError(status, code int32, origin, format string, arguments []any) {
	reason := ""
	if code != 0 {
		reason = libc.ErrorMessage(code)
	}
	stdio.Stdout.Flush()
	report(origin, format, arguments, reason)
	if ErrorCount++; status != 0 {
		libc.Exit(status)
	}
}
