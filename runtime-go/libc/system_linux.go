package libc

import (
	"os"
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

// discardPages lets the system have the memory of pages, whose contents no longer matter.
func discardPages(start, size uintptr) {
	syscall.Syscall(syscall.SYS_MADVISE, start, size, syscall.MADV_DONTNEED)
}

func adviseHugePages(start unsafe.Pointer, size uintptr) {
	syscall.Syscall(syscall.SYS_MADVISE, uintptr(start), size, syscall.MADV_HUGEPAGE)
}

func adviseSmallPages(start unsafe.Pointer, size uintptr) {
	syscall.Syscall(syscall.SYS_MADVISE, uintptr(start), size, syscall.MADV_NOHUGEPAGE)
}

// discardUntouched makes the pages at the end of a private mapping zero if they are not in memory,
// which is quick, and returns the size of the rest.
func discardUntouched(mapping unsafe.Pointer, size uintptr) (touched uintptr) {
	unit := uintptr(os.Getpagesize())
	pages := (size + unit - 1) / unit
	resident := unsafe.Slice((*byte)(mustAllocate(uint64(pages), 1)), pages)
	defer Free(Address(resident))
	if _, _, errno := syscall.RawSyscall(syscall.SYS_MINCORE, uintptr(mapping), size, uintptr(Address(resident))); errno != 0 {
		return size
	}
	for pages > 0 && resident[pages-1]&1 == 0 {
		pages--
	}
	// Such a page may be swapped out, and not untouched.
	if touched = pages * unit; touched >= size || syscall.Madvise(bytesAt(unsafe.Add(mapping, touched), int(size-touched)), syscall.MADV_DONTNEED) != nil {
		return size
	}
	return touched
}

func mappingResult(address, _ uintptr, errno syscall.Errno) unsafe.Pointer {
	if errno != 0 {
		return nil
	}
	return pointerTo(address)
}
