package csys

// What a Go program cannot do.

import (
	"sync/atomic"
	"unsafe"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// Fork fails: the child would lack the threads of Go's runtime.
func Fork() int32 { return fd.Fail(libc.ENOSYS) }

// Daemon fails, as Fork does.
func Daemon(_, _ int32) int32 { return Fork() }

var loaderFailed atomic.Bool

// Dlopen fails.
func Dlopen[S any](S, int32) unsafe.Pointer { return Dlsym(0, "") }

// Dlsym fails.
func Dlsym(uintptr, string) unsafe.Pointer {
	loaderFailed.Store(true)
	return nil
}

// Dlclose fails, since no library is open.
func Dlclose(uintptr) int32 {
	loaderFailed.Store(true)
	return -1
}

// Dlerror describes the last failure once.
func Dlerror() *byte {
	if loaderFailed.Swap(false) {
		return libc.Intern("dynamic loading is not supported")
	}
	return nil
}

// Backtrace finds no frames.
func Backtrace(*unsafe.Pointer, int32) int32 { return 0 }

// BacktraceSymbols returns an empty list from Malloc, since Backtrace finds no frames.
func BacktraceSymbols(*unsafe.Pointer, int32) **byte { return (**byte)(libc.Malloc(8)) }

// BacktraceSymbolsFd has no frames to print.
func BacktraceSymbolsFd(*unsafe.Pointer, int32, int32) {}
