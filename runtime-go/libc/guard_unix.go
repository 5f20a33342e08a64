//go:build unix

package libc

import (
	"syscall"
	"unsafe"
)

// mapGuard returns readable bytes that are followed by inaccessible ones.
func mapGuard(readable, inaccessible int) unsafe.Pointer {
	pages, err := syscall.Mmap(-1, 0, readable+inaccessible, syscall.PROT_NONE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil || syscall.Mprotect(pages[:readable], syscall.PROT_READ) != nil {
		panic("libc: out of address space")
	}
	return Address(pages)
}
