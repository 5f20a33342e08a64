package clinux

// File systems, and files beyond what POSIX offers.

import (
	"unsafe"

	"cxgo-rs/runtime-go/fd"
)

// VolumeID is fsid_t.
type VolumeID struct{ Val [2]int32 }

// VolumeStatus is struct statfs.
type VolumeStatus struct {
	F_type, F_bsize                               int64
	F_blocks, F_bfree, F_bavail, F_files, F_ffree uint64
	F_fsid                                        VolumeID
	F_namelen, F_frsize, F_flags                  int64
	F_spare                                       [4]int64
}

// Statfs describes the file system that holds a path.
func Statfs(path string, result *VolumeStatus) int32 {
	return fill(result, func(volume *VolumeStatus) (uintptr, error) {
		return call(callStatfs, uintptr(unsafe.Pointer(terminated(path))), uintptr(unsafe.Pointer(volume)))
	})
}

// Fstatfs describes the file system that holds an open file.
func Fstatfs(descriptor int32, result *VolumeStatus) int32 {
	return fill(result, func(volume *VolumeStatus) (uintptr, error) {
		return call(callFstatfs, handleOf(descriptor), uintptr(unsafe.Pointer(volume)))
	})
}

// Fallocate reserves or releases a file's space.
func Fallocate(descriptor, mode int32, offset, size int64) int32 {
	return status(call(callFallocate, handleOf(descriptor), uintptr(mode), uintptr(offset), uintptr(size)))
}

// MemfdCreate makes a file in memory.
func MemfdCreate(name string, flags uint32) int32 {
	const closeOnExec = 1
	table := creator(flags & closeOnExec * fd.O_CLOEXEC)
	return table.adopt(call(callMemfdCreate, uintptr(unsafe.Pointer(terminated(name))), uintptr(flags|closeOnExec)))
}
