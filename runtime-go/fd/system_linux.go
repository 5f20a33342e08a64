package fd

import (
	"syscall"
	"time"
	"unsafe"
)

const getTerminalSettings = syscall.TCGETS

func linuxErrno(errno syscall.Errno) int32 { return int32(errno) }

// DuplicateHandle is the system's dup2.
func DuplicateHandle(handle, target int) { syscall.Dup3(handle, target, 0) }

// PollHandles is the system's poll, on its own descriptors.
func PollHandles(entries []Pollfd, timeout time.Duration) syscall.Errno {
	limit := syscall.NsecToTimespec(int64(timeout))
	_, _, errno := syscall.Syscall6(syscall.SYS_PPOLL, uintptr(unsafe.Pointer(unsafe.SliceData(entries))),
		uintptr(len(entries)), uintptr(unsafe.Pointer(&limit)), 0, 0, 0)
	return errno
}
