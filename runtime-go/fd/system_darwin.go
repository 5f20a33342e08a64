package fd

import (
	"syscall"
	"time"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

const getTerminalSettings = syscall.TIOCGETA

var platformErrors = map[syscall.Errno]int32{syscall.ENOTSUP: libc.ENOTSUP}

// DuplicateHandle is the system's dup2.
func DuplicateHandle(handle, target int) { syscall.Dup2(handle, target) }

// PollHandles is the system's poll, on its own descriptors.
func PollHandles(entries []Pollfd, timeout time.Duration) syscall.Errno {
	milliseconds := (timeout + time.Millisecond - 1) / time.Millisecond
	_, _, errno := syscall.Syscall(syscall.SYS_POLL, uintptr(unsafe.Pointer(unsafe.SliceData(entries))),
		uintptr(len(entries)), uintptr(milliseconds))
	return errno
}
