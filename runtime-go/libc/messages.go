package libc

// The messages of <string.h>, for error numbers and signals.

import (
	"strconv"
	"unsafe"
)

// Strerror returns the message for an error number.
func Strerror(code int32) *byte {
	if isErrorNumber(code) {
		return unsafe.StringData(errorMessages[code])
	}
	return threadMessage(ErrorMessage(code))
}

// StrerrorR is POSIX's strerror_r: it fills buffer and returns an error number.
func StrerrorR[D any](code int32, buffer D, size uint64) int32 {
	length := Strlcpy(buffer, ErrorMessage(code), size)
	switch {
	case !isErrorNumber(code):
		return EINVAL
	case length >= size:
		return ERANGE
	}
	return 0
}

// StrerrorGNU is GNU's strerror_r, which uses buffer only for an unknown code.
func StrerrorGNU(code int32, buffer *byte, size uint64) *byte {
	if !isErrorNumber(code) {
		StrerrorR(code, buffer, size)
		return buffer
	}
	return Strerror(code)
}

var signalMessages = [...]string{
	1: "Hangup", "Interrupt", "Quit", "Illegal instruction", "Trace/breakpoint trap", "Aborted", "Bus error",
	"Floating point exception", "Killed", "User defined signal 1", "Segmentation fault", "User defined signal 2",
	"Broken pipe", "Alarm clock", "Terminated", "Stack fault", "Child exited", "Continued", "Stopped (signal)",
	"Stopped", "Stopped (tty input)", "Stopped (tty output)", "Urgent I/O condition", "CPU time limit exceeded",
	"File size limit exceeded", "Virtual timer expired", "Profiling timer expired", "Window changed",
	"I/O possible", "Power failure", "Bad system call",
}

// Strsignal returns the message for a signal.
func Strsignal(signal int32) *byte {
	const firstRealTime, lastRealTime = 34, 64
	switch {
	case signal > 0 && int(signal) < len(signalMessages):
		return Intern(signalMessages[signal])
	case signal >= firstRealTime && signal <= lastRealTime:
		return Intern("Real-time signal " + strconv.Itoa(int(signal-firstRealTime)))
	}
	return threadMessage("Unknown signal " + strconv.Itoa(int(signal)))
}

// threadMessage returns a copy of text that lasts until the thread's next one.
func threadMessage(text string) *byte {
	identity := CurrentIdentity()
	if identity.message == nil {
		identity.message = mustAllocate(messageSize, blockAlign)
	}
	return &Strncpy(bytesAt(identity.message, messageSize), text, messageSize-1)[0]
}
