package csys

// Setting a file's times.

import (
	"unsafe"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// Values of Tv_nsec that are no time.
const timeNow, timeOmitted = 1<<30 - 1, 1<<30 - 2

// Utimbuf is struct utimbuf.
type Utimbuf struct{ Actime, Modtime int64 }

// Utimensat sets the access and modification times, or both to now if times is nil.
func Utimensat[S any](directory int32, path S, times *ctime.Timespec, flags int32) int32 {
	if libc.IsNull(path) {
		return fd.Fail(libc.EINVAL)
	}
	return onPath(directory, libc.Text(path), func(path string) error { return setTimes(path, pairOf(times), flags) })
}

// Futimens is Utimensat for an open file.
func Futimens(descriptor int32, times *ctime.Timespec) int32 {
	return onOpenPath(descriptor, func(path string) error { return setTimes(path, pairOf(times), 0) })
}

func pairOf(times *ctime.Timespec) [2]ctime.Timespec {
	if times == nil {
		return [2]ctime.Timespec{{Tv_nsec: timeNow}, {Tv_nsec: timeNow}}
	}
	return [2]ctime.Timespec(unsafe.Slice(times, 2))
}

func inNanoseconds(times *ctime.Timeval) *ctime.Timespec {
	if times == nil {
		return nil
	}
	pair := unsafe.Slice(times, 2)
	return &[]ctime.Timespec{pair[0].Timespec(), pair[1].Timespec()}[0]
}

// Utimes sets a file's times in microseconds.
func Utimes(path string, times *ctime.Timeval) int32 {
	return Utimensat(workingDirectory, path, inNanoseconds(times), 0)
}

// Lutimes is Utimes for a symbolic link itself.
func Lutimes(path string, times *ctime.Timeval) int32 {
	return Utimensat(workingDirectory, path, inNanoseconds(times), noFollow)
}

// Futimes is Utimes for an open file.
func Futimes(descriptor int32, times *ctime.Timeval) int32 {
	return Futimens(descriptor, inNanoseconds(times))
}

// Utime sets a file's times in seconds.
func Utime(path string, times *Utimbuf) int32 {
	if times == nil {
		return Utimes(path, nil)
	}
	return Utimes(path, &[]ctime.Timeval{{Tv_sec: times.Actime}, {Tv_sec: times.Modtime}}[0])
}
