package libc

import (
	"syscall"
	"unsafe"
)

// mapGuard returns readable bytes that are followed by inaccessible ones.
func mapGuard(readable, inaccessible int) unsafe.Pointer {
	const commit, reserve, noAccess = 0x1000, 0x2000, 1
	address, _, _ := virtualAlloc.Call(0, uintptr(readable+inaccessible), reserve, noAccess)
	if address != 0 {
		address, _, _ = virtualAlloc.Call(address, uintptr(readable), commit, syscall.PAGE_READONLY)
	}
	if address == 0 {
		panic("libc: out of address space")
	}
	return pointerTo(address)
}
