//go:build !linux

package csys

// Linux's own calls, over package os.

import (
	"os"
	"time"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

func setTimes(path string, times [2]ctime.Timespec, flags int32) error {
	if flags&noFollow != 0 && isLink(path) {
		return fd.Error(libc.ENOTSUP)
	}
	var instants [2]time.Time
	for i, t := range times {
		switch {
		case t.Tv_nsec == timeOmitted:
		case t.Tv_nsec == timeNow:
			instants[i] = time.Now()
		case uint64(t.Tv_nsec) < 1e9:
			instants[i] = time.Unix(t.Tv_sec, t.Tv_nsec)
		default:
			return fd.Error(libc.EINVAL)
		}
	}
	return os.Chtimes(path, instants[0], instants[1])
}

// Fdatasync writes a file's data to its device.
func Fdatasync(descriptor int32) int32 { return Fsync(descriptor) }

func reserve(*os.File, int64, int64) bool { return false }

func list(description *fd.Description) (entries []listed, err error) {
	path, err := pathOf(Handle(description))
	if err != nil {
		return nil, err
	}
	names, err := description.File.Readdirnames(0)
	for _, name := range append([]string{".", ".."}, names...) {
		// A file that cannot be examined is DT_UNKNOWN. Inode 0 would mean a deleted one.
		status := FileStatus{St_ino: 1}
		status.ofPath(path+"/"+name, false)
		entries = append(entries, listed{name, status.St_ino, byte(status.St_mode >> 12)})
	}
	return entries, err
}

func remap(_, _, _ uintptr, _ int32) (uintptr, error) { return 0, fd.Error(libc.ENOMEM) }
