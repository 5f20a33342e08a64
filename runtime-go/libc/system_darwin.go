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
