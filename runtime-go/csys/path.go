package csys

// Operations on names. An *at function joins its path to one that names the directory.

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

const (
	pathMax = 4096
	nameMax = 255

	// The directory and flags of the *at functions.
	workingDirectory = -100
	noFollow         = 0x100
	removeDirectory  = 0x200
	follow           = 0x400
)

// The file types in a mode.
const (
	TypeMask      = 0o170000
	TypeDirectory = 0o040000
	TypeLink      = 0o120000
)

// FileStatus is struct stat.
type FileStatus struct {
	St_dev, St_ino, St_nlink       uint64
	St_mode, St_uid, St_gid        uint32
	St_rdev                        uint64
	St_size, St_blksize, St_blocks int64
	St_atim, St_mtim, St_ctim      ctime.Timespec
	_                              [3]int64
}

// VolumeStatus is struct statvfs.
type VolumeStatus struct {
	F_bsize, F_frsize, F_blocks, F_bfree, F_bavail        uint64
	F_files, F_ffree, F_favail, F_fsid, F_flag, F_namemax uint64
	_                                                     [6]int32
}

// resolve returns the host's name for a path that is relative to a directory descriptor.
func resolve(directory int32, path string) (string, error) {
	if directory == workingDirectory || path == "" || path[0] == '/' || filepath.IsAbs(path) {
		return fd.HostPath(path), nil
	}
	description := fd.Get(directory)
	if description == nil {
		return "", fd.Error(libc.EBADF)
	}
	parent, err := pathOf(Handle(description))
	return parent + "/" + path, err
}

// onPath runs an operation on a resolved path, and returns 0 or -1.
func onPath(directory int32, path string, operation func(path string) error) int32 {
	resolved, err := resolve(directory, path)
	if err == nil {
		err = operation(resolved)
	}
	return fd.Status(err)
}

// onOpenPath is onPath for the file that a descriptor names.
func onOpenPath(descriptor int32, operation func(path string) error) int32 {
	return onHandle(descriptor, func(handle uintptr) error {
		path, err := pathOf(handle)
		if err != nil {
			return err
		}
		return operation(path)
	})
}

// Openat is Open relative to a directory.
func Openat(directory int32, path string, flags int32, arguments ...any) int32 {
	resolved, err := resolve(directory, path)
	if err != nil {
		return fd.Status(err)
	}
	return Open(resolved, flags, arguments...)
}

// Stat describes a file.
func Stat(path string, status *FileStatus) int32 { return Fstatat(workingDirectory, path, status, 0) }

// Lstat describes a file, or a symbolic link itself.
func Lstat(path string, status *FileStatus) int32 {
	return Fstatat(workingDirectory, path, status, noFollow)
}

// Fstatat is Stat or Lstat relative to a directory.
func Fstatat(directory int32, path string, status *FileStatus, flags int32) int32 {
	return onPath(directory, path, func(path string) error { return status.ofPath(path, flags&noFollow == 0) })
}

// Fstat describes an open file.
func Fstat(descriptor int32, status *FileStatus) int32 { return onHandle(descriptor, status.ofHandle) }

// Statvfs describes the file system that holds a path.
func Statvfs(path string, status *VolumeStatus) int32 {
	return onPath(workingDirectory, path, status.ofPath)
}

// Fstatvfs describes the file system that holds an open file.
func Fstatvfs(descriptor int32, status *VolumeStatus) int32 {
	return onOpenPath(descriptor, status.ofPath)
}

// Access tests for existence or permissions.
func Access(path string, mode int32) int32 { return Faccessat(workingDirectory, path, mode, 0) }

// Faccessat is Access relative to a directory.
func Faccessat(directory int32, path string, mode, flags int32) int32 {
	var status FileStatus
	if flags&noFollow != 0 && Fstatat(directory, path, &status, noFollow) == 0 && status.St_mode&TypeMask == TypeLink {
		return 0
	}
	return onPath(directory, path, func(path string) error { return access(path, uint32(mode)) })
}

// Chmod sets permissions.
func Chmod(path string, mode uint32) int32 { return Fchmodat(workingDirectory, path, mode, 0) }

// Lchmod is Chmod that does not follow a symbolic link.
func Lchmod(path string, mode uint32) int32 { return Fchmodat(workingDirectory, path, mode, noFollow) }

// Mkfifoat is Mkfifo relative to a directory.
func Mkfifoat(directory int32, path string, mode uint32) int32 {
	resolved, err := resolve(directory, path)
	if err != nil {
		return fd.Status(err)
	}
	return Mkfifo(resolved, mode)
}

// Fchmodat is Chmod relative to a directory. A symbolic link has no permissions to set.
func Fchmodat(directory int32, path string, mode uint32, flags int32) int32 {
	return onPath(directory, path, func(path string) error {
		if flags&noFollow != 0 && isLink(path) {
			return fd.Error(libc.ENOTSUP)
		}
		return os.Chmod(path, fd.FileMode(mode))
	})
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}

// Fchmod sets an open file's permissions.
func Fchmod(descriptor int32, mode uint32) int32 {
	return onFile(descriptor, func(file *os.File) error { return file.Chmod(fd.FileMode(mode)) })
}

// Chown sets the owner and group. -1 leaves one as it is.
func Chown(path string, owner, group uint32) int32 {
	return Fchownat(workingDirectory, path, owner, group, 0)
}

// Lchown is Chown for a symbolic link itself.
func Lchown(path string, owner, group uint32) int32 {
	return Fchownat(workingDirectory, path, owner, group, noFollow)
}

// Fchownat is Chown or Lchown relative to a directory.
func Fchownat(directory int32, path string, owner, group uint32, flags int32) int32 {
	chown := os.Chown
	if flags&noFollow != 0 {
		chown = os.Lchown
	}
	return onPath(directory, path, func(path string) error { return chown(path, int(int32(owner)), int(int32(group))) })
}

// Fchown is Chown for an open file.
func Fchown(descriptor int32, owner, group uint32) int32 {
	return onFile(descriptor, func(file *os.File) error { return file.Chown(int(int32(owner)), int(int32(group))) })
}

// Truncate sets a file's size.
func Truncate(path string, size int64) int32 { return fd.Status(os.Truncate(fd.HostPath(path), size)) }

// Mkdir makes a directory.
func Mkdir(path string, mode uint32) int32 { return Mkdirat(workingDirectory, path, mode) }

// Mkdirat is Mkdir relative to a directory.
func Mkdirat(directory int32, path string, mode uint32) int32 {
	return onPath(directory, path, func(path string) error { return syscall.Mkdir(path, mode) })
}

// Unlink removes a name that is not a directory's.
func Unlink(path string) int32 { return Unlinkat(workingDirectory, path, 0) }

// Rmdir removes an empty directory.
func Rmdir(path string) int32 { return Unlinkat(workingDirectory, path, removeDirectory) }

// Unlinkat is Unlink or Rmdir relative to a directory.
func Unlinkat(directory int32, path string, flags int32) int32 {
	if flags&removeDirectory != 0 {
		return onPath(directory, path, syscall.Rmdir)
	}
	return onPath(directory, path, syscall.Unlink)
}

func onPaths(from int32, oldPath string, to int32, path string, operation func(oldPath, path string) error) int32 {
	resolved, err := resolve(from, oldPath)
	if err != nil {
		return fd.Status(err)
	}
	return onPath(to, path, func(path string) error { return operation(resolved, path) })
}

// Renameat renames a file, with both paths relative to directories.
func Renameat(from int32, oldPath string, to int32, path string) int32 {
	return onPaths(from, oldPath, to, path, fd.Rename)
}

// Link gives a file another name.
func Link(target, path string) int32 {
	return Linkat(workingDirectory, target, workingDirectory, path, 0)
}

// Linkat is Link with both paths relative to directories.
func Linkat(from int32, target string, to int32, path string, flags int32) int32 {
	return onPaths(from, target, to, path, func(target, path string) (err error) {
		if flags&follow != 0 {
			if target, err = filepath.EvalSymlinks(target); err != nil {
				return err
			}
		}
		return os.Link(target, path)
	})
}

// Symlink makes a symbolic link.
func Symlink(target, path string) int32 { return Symlinkat(target, workingDirectory, path) }

// Symlinkat is Symlink relative to a directory.
func Symlinkat(target string, directory int32, path string) int32 {
	return onPath(directory, path, func(path string) error { return os.Symlink(strings.Clone(target), path) })
}

// Readlink reads a symbolic link, without adding a NUL.
func Readlink[D any](path string, buffer D, size uint64) int64 {
	return Readlinkat(workingDirectory, path, buffer, size)
}

// Readlinkat is Readlink relative to a directory.
func Readlinkat[D any](directory int32, path string, buffer D, size uint64) int64 {
	if size == 0 {
		return int64(fd.Fail(libc.EINVAL))
	}
	var target string
	if onPath(directory, path, func(path string) (err error) {
		target, err = os.Readlink(path)
		return err
	}) != 0 {
		return -1
	}
	return int64(copy(libc.Memory(buffer, size), target))
}

// Chdir changes the working directory.
func Chdir(path string) int32 { return onPath(workingDirectory, path, os.Chdir) }

// Fchdir changes to an open directory.
func Fchdir(descriptor int32) int32 { return onFile(descriptor, (*os.File).Chdir) }

// Getcwd stores the working directory in buffer or, if that is nil, in new memory.
func Getcwd(buffer *byte, size uint64) *byte {
	if buffer != nil && size == 0 {
		libc.SetErrno(libc.EINVAL)
		return nil
	}
	// os.Getwd would prefer $PWD, with its symbolic links.
	path, err := syscall.Getwd()
	if err == nil && size != 0 && uint64(len(path)) >= size {
		err = fd.Error(libc.ERANGE)
	}
	if fd.Status(err) != 0 {
		return nil
	}
	size = max(size, uint64(len(path))+1)
	if buffer == nil {
		buffer = (*byte)(libc.Malloc(size))
	}
	if buffer != nil {
		copy(libc.Memory(buffer, size), filepath.ToSlash(path)+"\x00")
	}
	return buffer
}

// CurrentDirName returns the working directory from Malloc, as $PWD names it if that is right.
func CurrentDirName() *byte {
	path, err := os.Getwd()
	if fd.Status(err) != 0 {
		return nil
	}
	return libc.CString(filepath.ToSlash(path))
}
