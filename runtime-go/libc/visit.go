package libc

// The border between Go and a library. A visit is one call from Go into C. It starts with no more
// than a marker in the goroutine's labels, and takes a Thread from a pool when C first needs one.
// Whenever Go code runs, after the visit or in a callback, it has its own labels again. So it may
// change them or start goroutines, and a call that it makes is a new visit.

import (
	"runtime"
	"sync"
	"unsafe"
)

// Visit is one call from Go into a library.
type Visit struct{ outer unsafe.Pointer }

// BeginVisit makes the calling goroutine a C thread until End.
func BeginVisit() Visit { return beginVisit(goroutineLabels, setGoroutineLabels, markLabelled) }

// beginVisit and endVisit take the functions that they call as parameters. Go's inliner
// charges less for such calls, and so puts both into their callers.
func beginVisit(get func() unsafe.Pointer, set, mark func(unsafe.Pointer)) (v Visit) {
	argument := unsafe.Pointer(&plainMarker)
	if v.outer = get(); v.outer != nil {
		set, argument = mark, v.outer
	}
	set(argument)
	return
}

func markLabelled(outer unsafe.Pointer) {
	setGoroutineLabels(unsafe.Pointer(markerFor(hostLabels(outer), nil)))
}

// BeginVisitWith is BeginVisit for C that uses an instance of its library.
func BeginVisitWith(globals unsafe.Pointer) Visit {
	outer := goroutineLabels()
	setGoroutineLabels(unsafe.Pointer(markerFor(hostLabels(outer), globals)))
	return Visit{outer}
}

// End also releases the frames that a panic has left.
func (v Visit) End() { endVisit(v.outer, goroutineLabels, setGoroutineLabels, endOtherVisit) }

func endVisit(outer unsafe.Pointer, get func() unsafe.Pointer, set, finish func(unsafe.Pointer)) {
	labels := get()
	if set(outer); labels != unsafe.Pointer(&plainMarker) {
		finish(labels)
	}
}

func endOtherVisit(labels unsafe.Pointer) {
	if own := asLabel(labels); own != nil && own.thread != nil && own.thread.isVisit {
		own.thread.detach()
	}
}

// idleThreads lets many goroutines share the few threads that are in use at once.
var idleThreads sync.Pool

// attachThread replaces the goroutine's marker.
func attachThread(marker *label) *Thread {
	t, _ := idleThreads.Get().(*Thread)
	if t == nil {
		t = newThread(nil, marker.host, nil)
		t.isVisit = true
		runtime.SetFinalizer(t.threadMemory, (*threadMemory).release)
	} else if t.label.host != marker.host {
		t.label = newLabel(marker.host, nil, t)
	}
	t.label.globals = marker.globals
	setGoroutineLabels(unsafe.Pointer(t.label))
	return t
}

func (t *Thread) detach() {
	if t.mayNeedPublishing() {
		if t.publish(); t.owner.locks > 0 {
			t.owner = newLockOwner()
		}
	}
	if t.jump != nil {
		t.Identity().noteEscape(t.jump)
		t.jump = nil
	}
	identity := t.identity
	t.identity, t.usesErrno, t.label.globals = nil, false, nil
	t.stack.releaseFrom(0)
	idleThreads.Put(t)
	if identity != nil {
		identity.uses.Add(1)
		reapIfDue()
	}
}

func (t *Thread) mayNeedPublishing() bool {
	return t.identity != nil || t.usesErrno || t.owner.locks > 0
}

// publish leaves with the identity what another visit of the same goroutine has to find.
func (t *Thread) publish() {
	if t.usesErrno && (t.identity != nil || *t.errno != 0) {
		t.Identity().saveErrno(*t.errno)
	}
	if t.owner.locks > 0 && t.owner.identity == nil {
		t.owner.bind(t.Identity())
	}
}

// Callback is one call from C into the Go code of a library's host.
type Callback struct {
	labels  unsafe.Pointer
	escapes uint64 // jumpEscapes at its start
}

// BeginCallback gives the goroutine back to Go until End.
func BeginCallback() Callback {
	labels := goroutineLabels()
	if own := asLabel(labels); own != nil {
		if t := own.thread; t != nil && t.mayNeedPublishing() {
			if t.identity != nil {
				t.identity.register()
			}
			t.publish()
		}
		setGoroutineLabels(own.host)
	}
	return Callback{labels, jumpEscapes.Load()}
}

// End must be deferred. It resumes a Longjmp that has come out of a visit within the callback.
func (c Callback) End() {
	setGoroutineLabels(c.labels)
	if own := asLabel(c.labels); own != nil && own.thread != nil && own.thread.usesErrno {
		own.thread.loadErrno()
	}
	if jumpEscapes.Load() != c.escapes {
		resumeJump(c.escapes)
	}
}

// IsVisiting reports whether Go code waits further up the stack, and could recover from a panic.
func IsVisiting() bool {
	own := asLabel(goroutineLabels())
	return !singleThreaded && own != nil && (own.thread == nil || own.thread.isVisit)
}
