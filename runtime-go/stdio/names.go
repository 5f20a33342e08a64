package stdio

// The calls that take only the names of files.

import (
	"os"
	"path/filepath"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// Remove deletes a file or an empty directory.
func Remove(path string) int32 { return fd.Status(os.Remove(fd.HostPath(path))) }

// Rename moves a file.
func Rename(from, to string) int32 { return fd.Status(fd.Rename(fd.HostPath(from), fd.HostPath(to))) }

// CanonicalName is Realpath into a Malloc block.
func CanonicalName[S any](path S) *byte { return Realpath(path, nil) }

// Realpath resolves a path into resolved, or into a Malloc block if that is nil.
func Realpath[S any](path S, resolved *byte) *byte {
	name := libc.GoString(path)
	_, err := os.Stat(name)
	if libc.IsNull(path) {
		err = os.ErrInvalid
	}
	if err == nil && !filepath.IsAbs(name) {
		// Not filepath.Abs, which drops "link/.." before the link is followed.
		var directory string
		directory, err = os.Getwd()
		name = directory + string(os.PathSeparator) + name
	}
	if err == nil {
		name, err = filepath.EvalSymlinks(name)
	}
	switch {
	case fd.Status(err) != 0:
		return nil
	case resolved == nil:
		return libc.CString(name)
	}
	return libc.Strcpy(resolved, name)
}
