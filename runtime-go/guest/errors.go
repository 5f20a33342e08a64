package guest

// A library's failures as Go errors.

import (
	"io/fs"
	"strconv"

	"cxgo-rs/runtime-go/libc"
)

// StatusError is a status by which a function reports failure.
type StatusError struct {
	Function string // its name in C
	Status   int64
	Message  string // the library's, if it has one
}

// Failure returns a *StatusError.
func Failure(function string, status int64, message string) error {
	return &StatusError{function, status, message}
}

func (e *StatusError) Error() string {
	if e.Message != "" {
		return e.Function + ": " + e.Message
	}
	return e.Function + ": status " + strconv.FormatInt(e.Status, 10)
}

// Errno is a value of errno, which has Linux's numbers on every system.
type Errno int32

func (e Errno) Error() string { return libc.ErrorMessage(int32(e)) }

// Is lets errors.Is match the errors of package fs.
func (e Errno) Is(target error) bool {
	switch target {
	case fs.ErrNotExist:
		return e == libc.ENOENT
	case fs.ErrExist:
		return e == libc.EEXIST || e == libc.ENOTEMPTY
	case fs.ErrPermission:
		return e == libc.EACCES || e == libc.EPERM
	}
	return false
}

// TakeErrno returns the calling goroutine's errno, or nil for 0, and clears it.
func TakeErrno() error {
	defer Enter().Leave()
	code := *libc.Errno()
	if libc.SetErrno(0); code == 0 {
		return nil
	}
	return Errno(code)
}
