package libc

import (
	"syscall"
	"unsafe"
)

// mapPages returns zeroed memory, or nil.
func mapPages(size uintptr) unsafe.Pointer {
	return mappingResult(syscall.Syscall6(syscall.SYS_MMAP, 0, size,
		syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON, ^uintptr(0), 0))
}

// remapPages resizes a mapping without copying, or returns nil.
func remapPages(start unsafe.Pointer, oldSize, size uintptr) unsafe.Pointer {
	const mayMove = 1
	return mappingResult(syscall.Syscall6(syscall.SYS_MREMAP, uintptr(start), oldSize, size, mayMove, 0, 0))
}

func unmapPages(start unsafe.Pointer, size uintptr) {
	syscall.Syscall(syscall.SYS_MUNMAP, uintptr(start), size, 0)
}

func mappingResult(address, _ uintptr, errno syscall.Errno) unsafe.Pointer {
	if errno != 0 {
		return nil
	}
	return pointerTo(address)
}

// DieBySignal ends the process as a signal's default action does, without the
// stack dump that Go's own handler prints.
func DieBySignal(signal int32) {
	const maskSize, unblock = 8, 1
	var defaultAction [4]uintptr
	mask := uint64(1) << (signal - 1)
	syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(signal), uintptr(unsafe.Pointer(&defaultAction)), 0, maskSize, 0, 0)
	syscall.RawSyscall6(syscall.SYS_RT_SIGPROCMASK, unblock, uintptr(unsafe.Pointer(&mask)), 0, maskSize, 0, 0)
	syscall.Tgkill(syscall.Getpid(), syscall.Gettid(), syscall.Signal(signal))
	syscall.Exit(128 + int(signal))
}
