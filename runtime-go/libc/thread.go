package libc

// Threads without a context argument. A C thread is a goroutine whose label points at a Thread.

import (
	"sync/atomic"
	"unsafe"
)

// Thread is what a goroutine needs while it runs C. What outlasts a visit is in its Identity.
type Thread struct {
	*threadMemory
	label    *label
	identity *Identity // nil until a visit needs it
	owner    *lockOwner
	jump     *longJump // the one that is unwinding a visit

	isVisit   bool
	usesErrno bool // errno has been loaded from the identity

}

// threadMemory is what C can point to, off Go's heap. It stands apart from its Thread so that it can
// have a finalizer, which an object in a cycle cannot.
type threadMemory struct {
	stack FrameStack
	errno *int32
	_     [cacheLine - 40]byte // keeps other threads' stacks out of the line
}

const cacheLine = 64

var (
	mainErrno  int32
	mainMemory = threadMemory{errno: &mainErrno}
	mainThread = Thread{threadMemory: &mainMemory, identity: &mainIdentity, owner: newLockOwner(), usesErrno: true}

	// singleThreaded promises that only the goroutine that called Start runs C.
	singleThreaded bool
	// wentMultiThreaded tells Start of threads that package initialisers began.
	wentMultiThreaded atomic.Bool
)

// SingleThreaded reports whether only one goroutine runs C, so that no lock is needed.
func SingleThreaded() bool { return singleThreaded }

// GoMultiThreaded must be called before a second goroutine uses the runtime in
// a program that called Start.
func GoMultiThreaded() {
	wentMultiThreaded.Store(true)
	if singleThreaded {
		singleThreaded = false
	}
}

// CurrentThread returns the calling thread. Outside RunThread and a Visit,
// goroutines share the main thread.
func CurrentThread() *Thread {
	if singleThreaded {
		return &mainThread
	}
	return threadOrMain()
}

// MainThread returns the thread that runs C's main.
func MainThread() *Thread { return &mainThread }

// OwnThread is CurrentThread, but returns nil for a goroutine that only shares the main thread.
func OwnThread() *Thread {
	if singleThreaded {
		return &mainThread
	}
	return labelledThread()
}

//go:noinline
func threadOrMain() *Thread {
	if own := asLabel(goroutineLabels()); own != nil {
		return own.attachedThread()
	}
	return &mainThread
}

func labelledThread() *Thread {
	if own := asLabel(goroutineLabels()); own != nil {
		return own.attachedThread()
	}
	return nil
}

func (l *label) attachedThread() *Thread {
	if l.thread == nil {
		return attachThread(l)
	}
	return l.thread
}

// RunThread runs body on the calling goroutine as a new C thread, with its own
// errno, thread-local variables and frames. A goroutine inherits the identity
// of the thread that starts it, so it must use RunThread if it calls C.
func RunThread(body func()) {
	runningThreads.Add(1)
	newThread(new(Identity), hostLabels(goroutineLabels()), nil).run(func() {
		if !started {
			// Go code may call the library's API from here, with no callback between.
			CurrentIdentity().register()
		}
		body()
	})
}

// GoThread is RunThread on a new goroutine, with the caller's instance of a library.
func GoThread(body func()) {
	runningThreads.Add(1)
	go newThread(new(Identity), hostLabels(goroutineLabels()), Globals()).run(body)
}

func newThread(identity *Identity, host, globals unsafe.Pointer) *Thread {
	memory := &threadMemory{errno: (*int32)(mustAllocate(cacheLine, blockAlign))}
	t := &Thread{threadMemory: memory, identity: identity, owner: newLockOwner()}
	t.label = newLabel(host, globals, t)
	return t
}

// run ends the thread's identity too.
func (t *Thread) run(body func()) {
	outer := goroutineLabels()
	setGoroutineLabels(unsafe.Pointer(t.label))
	defer func() {
		setGoroutineLabels(outer)
		t.identity.release()
		t.release()
		runningThreads.Add(-1)
	}()
	body()
}

func (m *threadMemory) release() {
	m.stack.release()
	Free(unsafe.Pointer(m.errno))
}

// SetGlobals makes the thread use another instance of its library.
func (t *Thread) SetGlobals(globals unsafe.Pointer) {
	if t != &mainThread {
		t.label.globals = globals
	}
}

//go:noinline
func threadErrno() *int32 {
	own := asLabel(goroutineLabels())
	if own == nil {
		return &mainErrno
	}
	t := own.attachedThread()
	if !t.usesErrno {
		t.loadErrno()
	}
	return t.errno
}

func (t *Thread) loadErrno() {
	t.usesErrno, *t.errno = true, 0
	if t.identity != nil || savedErrnos.Load() > 0 {
		*t.errno = t.Identity().errno
	}
}
