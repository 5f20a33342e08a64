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
	libc.LabelHeader
	outer    unsafe.Pointer
	uses     atomic.Int32 // 0 once given back, as goroutines that inherited the label find
	cleanups []cleanup
}

var identityMark byte

func isGoCaller() bool { return libc.OwnThread() == nil }

func borrowedIdentity() *identity {
	if labels := goroutineLabels(); libc.HasLabelMark(labels, &identityMark) && (*identity)(labels).uses.Load() > 0 {
		return (*identity)(labels)
	}
	return nil
}

func borrowIdentity() *identity {
	borrowed := borrowedIdentity()
	if borrowed == nil {
		outer := goroutineLabels()
		borrowed = &identity{LabelHeader: libc.NewLabelHeader(outer, &identityMark), outer: outer}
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

// token is even, unlike a thread's, and 0 for nil.
func (i *identity) token() uint64 { return uint64(uintptr(unsafe.Pointer(i))) }

// takeOwnership records the caller in a lock that it has just acquired.
func takeOwnership(owner *uint64) {
	if t := libc.OwnThread(); t != nil {
		atomic.StoreUint64(owner, t.TakeLock())
	} else {
		atomic.StoreUint64(owner, borrowIdentity().token())
	}
}

func dropOwnership(owner *uint64) {
	token := atomic.SwapUint64(owner, 0)
	if t := libc.OwnThread(); t != nil {
		t.DropLock(token)
	} else {
		borrowedIdentity().giveBack()
	}
}

func callerOwns(owner *uint64) bool {
	token := atomic.LoadUint64(owner)
	if token == 0 {
		return false
	}
	if t := libc.OwnThread(); t != nil {
		return t.OwnsLock(token)
	}
	return token == borrowedIdentity().token()
}

// Ordinal numbers the threads in the order of their creation, from 0 for the main one.
func Ordinal() int32 { return int32((Self() - mainID) / idStep) }
