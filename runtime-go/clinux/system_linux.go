package clinux

import (
	"runtime"
	"syscall"
)

var numbers = [...]uintptr{
	callEpollCreate: syscall.SYS_EPOLL_CREATE1, callEpollControl: syscall.SYS_EPOLL_CTL,
	callEpollWait: syscall.SYS_EPOLL_PWAIT, callEventfd: syscall.SYS_EVENTFD2, callFallocate: syscall.SYS_FALLOCATE,
	callFstatfs: syscall.SYS_FSTATFS, callInotifyAdd: syscall.SYS_INOTIFY_ADD_WATCH,
	callInotifyInit: syscall.SYS_INOTIFY_INIT1, callInotifyRemove: syscall.SYS_INOTIFY_RM_WATCH,
	callStatfs: syscall.SYS_STATFS, callSysinfo: syscall.SYS_SYSINFO, callTimerfdCreate: syscall.SYS_TIMERFD_CREATE,
	callTimerfdGet: syscall.SYS_TIMERFD_GETTIME, callTimerfdSet: syscall.SYS_TIMERFD_SETTIME,
	callGetrandom: newerCall(318, 278), callMemfdCreate: newerCall(319, 279),
}

// newerCall picks the number of a call that package syscall is too old to know.
func newerCall(amd64, generic uintptr) uintptr {
	switch runtime.GOARCH {
	case "amd64":
		return amd64
	case "arm64", "loong64", "riscv64":
		return generic
	}
	return ^uintptr(0)
}

//go:uintptrescapes
func call(which int, arguments ...uintptr) (uintptr, error) {
	var a [6]uintptr
	copy(a[:], arguments)
	result, _, errno := syscall.Syscall6(numbers[which], a[0], a[1], a[2], a[3], a[4], a[5])
	if errno != 0 {
		return 0, errno
	}
	return result, nil
}
