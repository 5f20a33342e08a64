package libc

import (
	"syscall"
	"unsafe"
)

// mapPages returns zeroed memory, or nil.
func mapPages(size uintptr) unsafe.Pointer {
	pages, _ := syscall.Mmap(-1, 0, int(size), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	return Address(pages)
}

func unmapPages(start unsafe.Pointer, size uintptr) {
	syscall.Munmap(bytesAt(start, int(size)))
}

// discardPages lets the system have the memory of pages, whose contents no longer matter.
func discardPages(start, size uintptr) {
	syscall.Syscall(syscall.SYS_MADVISE, start, size, syscall.MADV_FREE)
}
