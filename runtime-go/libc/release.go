package libc

// Freed blocks that stale pointers may go on holding give their pages back, whatever the collector does.

import (
	"runtime"
	"sync/atomic"
	"syscall"
	"unsafe"
)

const (
	// Pages that are given back cost a fault each when they are reused. So a block below
	// alwaysReleased keeps them unless the live heap, looked at after each reviewInterval, is crowded.
	minReleased, alwaysReleased = 16 << 10, 256 << 10
	reviewInterval, crowdedHeap = 4 << 20, 32 << 20
)

var (
	freedSinceReview atomic.Uint64
	heapIsCrowded    atomic.Bool
)

// Release is free for a block without pointers.
func Release[T any](s []T) {
	if size := uintptr(cap(s)) * unsafe.Sizeof(s[0]); size >= minReleased {
		releasePages(unsafe.Pointer(First(s)), size)
	}
}

// ReleaseObject is Release for one object.
func ReleaseObject[T any](p *T) {
	if p != nil && unsafe.Pointer(p) != guard {
		releasePages(unsafe.Pointer(p), unsafe.Sizeof(*p))
	}
}

func releasePages(block unsafe.Pointer, size uintptr) {
	if size < alwaysReleased {
		if freedSinceReview.Add(uint64(size)) >= reviewInterval {
			freedSinceReview.Store(0)
			heapIsCrowded.Store(measureHeap().live >= crowdedHeap)
		}
		if !heapIsCrowded.Load() {
			return
		}
	}
	start, page := uintptr(block), uintptr(syscall.Getpagesize())
	if first, end := (start+page-1)&^(page-1), (start+size)&^(page-1); first < end {
		discardPages(first, end-first)
	}
	runtime.KeepAlive(block)
}
