package csys

// Memory mappings.

import (
	"os"
	"runtime"
	"strings"
	"unsafe"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

const (
	mapShared    = 0x01
	mapPrivate   = 0x02
	mapFixed     = 0x10
	mapAnonymous = 0x20
	mapFailed    = ^uintptr(0)

	adviceDontNeed = 4
)

// Mmap maps a file or zeroed memory, and returns its address or MAP_FAILED.
func Mmap(hint uintptr, size uint64, protection, flags, descriptor int32, offset int64) uintptr {
	handle := ^uintptr(0)
	if flags&mapAnonymous == 0 {
		description := fd.Get(descriptor)
		if description == nil {
			return mapFailed
		}
		handle = Handle(description)
	}
	// Nobody stores pointers in a file.
	const writable = 2
	if flags&mapAnonymous != 0 || flags&mapShared == 0 && protection&writable != 0 {
		libc.UnlistedMemory.Store(true)
	}
	return mapped(mapMemory(hint, uintptr(size), protection, flags, handle, offset))
}

// Mremap resizes a mapping, and returns its address or MAP_FAILED.
func Mremap(start unsafe.Pointer, oldSize, size uint64, flags int32, _ ...any) uintptr {
	const mayMove = 1
	if flags&^mayMove != 0 {
		return mapped(0, fd.Error(libc.EINVAL))
	}
	return mapped(remap(uintptr(start), uintptr(oldSize), uintptr(size), flags))
}

func mapped(address uintptr, err error) uintptr {
	if fd.Status(err) != 0 {
		return mapFailed
	}
	return address
}

// PosixMadvise is Madvise that never discards data. It returns an error number.
func PosixMadvise(start unsafe.Pointer, size uint64, advice int32) int32 {
	if advice == adviceDontNeed {
		return 0
	}
	return errorNumber(Madvise(start, size, advice))
}

// sharedMemoryPath returns the file that stands for a shared memory object, or "".
func sharedMemoryPath(name string) string {
	if name = strings.TrimLeft(name, "/"); name == "" || name == "." || name == ".." || strings.ContainsAny(name, `/\`) {
		return ""
	}
	if runtime.GOOS == "linux" {
		return "/dev/shm/" + name
	}
	return os.TempDir() + "/shm." + name
}

// ShmOpen opens a shared memory object.
func ShmOpen(name string, flags int32, mode uint32) int32 {
	path := sharedMemoryPath(name)
	if path == "" {
		return fd.Fail(libc.EINVAL)
	}
	return fd.Open(path, flags|fd.O_NOFOLLOW|fd.O_CLOEXEC, mode)
}

// ShmUnlink removes a shared memory object's name.
func ShmUnlink(name string) int32 { return Unlink(sharedMemoryPath(name)) }
