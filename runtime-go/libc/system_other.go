//go:build !linux

package libc

import "unsafe"

// remapPages fails, since only Linux resizes a mapping.
func remapPages(unsafe.Pointer, uintptr, uintptr) unsafe.Pointer { return nil }

// Huge pages, and knowing which pages were touched, are left to Linux too.

func adviseHugePages(unsafe.Pointer, uintptr)                 {}
func adviseSmallPages(unsafe.Pointer, uintptr)                {}
func discardUntouched(_ unsafe.Pointer, size uintptr) uintptr { return size }
