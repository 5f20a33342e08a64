package libc

import (
	"syscall"
	"unsafe"
)

var (
	kernel32     = syscall.NewLazyDLL("kernel32.dll")
	virtualAlloc = kernel32.NewProc("VirtualAlloc")
	virtualFree  = kernel32.NewProc("VirtualFree")
)

// mapPages returns zeroed memory, or nil.
func mapPages(size uintptr) unsafe.Pointer {
	const commitAndReserve = 0x3000
	address, _, _ := virtualAlloc.Call(0, size, commitAndReserve, syscall.PAGE_READWRITE)
	return pointerTo(address)
}

func unmapPages(start unsafe.Pointer, _ uintptr) {
	const release = 0x8000
	virtualFree.Call(uintptr(start), 0, release)
}

// discardPages lets the system have the memory of pages, whose contents no longer matter.
func discardPages(start, size uintptr) {
	const reset = 0x80000
	virtualAlloc.Call(start, size, reset, syscall.PAGE_READWRITE)
}
