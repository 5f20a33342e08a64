package pthread

// The goroutines that call a library past its API all count as its main thread, yet a recursive mutex
// must tell them apart. So while one holds such a mutex, or has cleanup routines, it borrows an
// identity, which is kept where libc keeps a Thread: in the goroutine's profiler labels.

import (
	"sync/atomic"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

//go:linkname goroutineLabels runtime/pprof.runtime_getProfLabel
func goroutineLabels() unsafe.Pointer

//go:linkname setGoroutineLabels runtime/pprof.runtime_setProfLabel
func setGoroutineLabels(labels unsafe.Pointer)

type identity struct {
	// The profiler reads these three words as an empty list of labels.
	mark *byte
	_    [2]int

	outer    unsafe.Pointer
	uses     atomic.Int32 // 0 once given back, as goroutines that inherited the label find
	cleanups []cleanup
}

var identityMark byte

func isGoCaller() bool {
	return !libc.SingleThreaded() && goroutineLabels() != unsafe.Pointer(libc.CurrentThread())
}

func borrowedIdentity() *identity {
	if labels := goroutineLabels(); labels != nil && *(**byte)(labels) == &identityMark && (*identity)(labels).uses.Load() > 0 {
		return (*identity)(labels)
	}
	return nil
}

func borrowIdentity() *identity {
	borrowed := borrowedIdentity()
	if borrowed == nil {
		borrowed = &identity{mark: &identityMark, outer: goroutineLabels()}
		setGoroutineLabels(unsafe.Pointer(borrowed))
	}
	borrowed.uses.Add(1)
	return borrowed
}

func (i *identity) giveBack() {
	if i.uses.Add(-1) == 0 {
		setGoroutineLabels(i.outer)
	}
}

// ownerID names the caller as the owner of a lock. It is 0 for a Go caller that has no identity.
func ownerID() uint64 {
	if isGoCaller() {
		return uint64(uintptr(unsafe.Pointer(borrowedIdentity())))
	}
	return uint64(uintptr(unsafe.Pointer(libc.CurrentThread())))
}

// takeOwnership records the caller in a lock that it has just acquired.
func takeOwnership(owner *uint64) {
	if isGoCaller() {
		borrowIdentity()
	}
	atomic.StoreUint64(owner, ownerID())
}

func dropOwnership(owner *uint64) {
	atomic.StoreUint64(owner, 0)
	if isGoCaller() {
		borrowedIdentity().giveBack()
	}
}

func callerOwns(owner *uint64) bool {
	id := atomic.LoadUint64(owner)
	return id != 0 && id == ownerID()
}

// Ordinal numbers the threads in the order of their creation, from 0 for the main one.
func Ordinal() int32 { return int32((Self() - mainID) / idStep) }
