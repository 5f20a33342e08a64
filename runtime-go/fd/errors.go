package fd

// The mapping from Go's errors to errno.

import (
	"errors"
	"os"
	"syscall"

	"cxgo-rs/runtime-go/libc"
)

// Error is an errno value, with Linux's number, as a Go error.
type Error int32

func (e Error) Error() string { return libc.ErrorMessage(int32(e)) }

// ErrnoOf returns the errno value that stands for err, or 0 for nil.
func ErrnoOf(err error) int32 {
	for ; err != nil; err = errors.Unwrap(err) {
		switch err := err.(type) {
		case Error:
			return int32(err)
		case syscall.Errno:
			return linuxErrno(err)
		}
		switch err {
		case os.ErrNotExist:
			return libc.ENOENT
		case os.ErrExist:
			return libc.EEXIST
		case os.ErrPermission:
			return libc.EACCES
		case os.ErrClosed:
			return libc.EBADF
		case os.ErrInvalid:
			return libc.EINVAL
		case os.ErrDeadlineExceeded:
			return libc.EAGAIN
		case errors.ErrUnsupported:
			return libc.ENOTSUP
		}
		if errors.Unwrap(err) == nil {
			return libc.EIO
		}
	}
	return 0
}

// Fail sets errno and returns -1.
func Fail(code int32) int32 {
	libc.SetErrno(code)
	return -1
}

// Status returns 0 for nil. For an error it sets errno and returns -1.
func Status(err error) int32 {
	if err == nil {
		return 0
	}
	return Fail(ErrnoOf(err))
}

// Complain writes a line to standard error, after a prefix unless that is empty.
func Complain(prefix, message string) {
	if prefix != "" {
		message = prefix + ": " + message
	}
	libc.WriteError(message + "\n")
}

func init() { libc.WriteError = func(text string) { Write(2, []byte(text)) } }
