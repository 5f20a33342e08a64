package libc

// Thread identity without a context argument. A C thread is a goroutine whose
// profiler-label pointer, which the Go runtime keeps per goroutine and reads
// in a few instructions, points at its Thread.

import (
	"sync/atomic"
	"unsafe"
)

//go:linkname goroutineLabels runtime/pprof.runtime_getProfLabel
func goroutineLabels() unsafe.Pointer

//go:linkname setGoroutineLabels runtime/pprof.runtime_setProfLabel
func setGoroutineLabels(labels unsafe.Pointer)

// Thread is the state of one C thread.
type Thread struct {
	// The profiler reads these three words as an empty list of labels. The
	// first is &threadMark, which tells a Thread from real labels.
	mark *byte
	_    [2]int

	// Data belongs to package pthread.
	Data any

	// Globals and Borrowed belong to package guest.
	Globals  unsafe.Pointer
	Borrowed []Loan

	goroutine atomic.Uintptr // the one that is running C as this thread, if any
	number    uintptr        // of the goroutine that a caller's thread belongs to
	visits    int

	state  *threadState
	locale *Locale // nil for the global one
	stack  frameStack
	locals []unsafe.Pointer // the thread's copy of each ThreadLocal
}

// Loan is something that a library's caller lends to it.
type Loan interface{ End() }

// threadState is what C can point to, so it is not on Go's heap.
type threadState struct {
	errno   int32
	message [32]byte
}

var (
	threadMark byte
	mainState  threadState
	mainThread = Thread{mark: &threadMark, state: &mainState}

	// singleThreaded promises that only the goroutine that called Start runs C.
	singleThreaded bool
	// wentMultiThreaded tells Start of threads that package initialisers began.
	wentMultiThreaded atomic.Bool

	threadLocalCount atomic.Uint32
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

//go:noinline
func threadOrMain() *Thread {
	if thread := labelledThread(); thread != nil {
		return thread
	}
	return &mainThread
}

// labelledThread returns nil if the goroutine's identity is unknown.
func labelledThread() *Thread {
	labels := goroutineLabels()
	if labels == nil || *(**byte)(labels) != &threadMark {
		return nil
	}
	return (*Thread)(labels)
}

// RunThread runs body on the calling goroutine as a new C thread, with its own
// errno, thread-local variables and frames. A goroutine inherits the identity
// of the thread that starts it, so it must use RunThread if it calls C.
func RunThread(body func()) {
	runningThreads.Add(1)
	newThread().run(body)
}

// GoThread is RunThread on a new goroutine, with the caller's instance of a library.
func GoThread(body func()) {
	runningThreads.Add(1)
	thread := newThread()
	thread.Globals = CurrentThread().Globals
	go thread.run(body)
}

func newThread() *Thread {
	state := (*threadState)(mustAllocate(uint64(unsafe.Sizeof(threadState{})), blockAlign))
	return &Thread{mark: &threadMark, state: state}
}

func (t *Thread) run(body func()) {
	t.goroutine.Store(goroutineByParking())
	outer := goroutineLabels()
	setGoroutineLabels(unsafe.Pointer(t))
	defer func() {
		setGoroutineLabels(outer)
		t.goroutine.Store(0)
		t.release()
		runningThreads.Add(-1)
	}()
	body()
}

func (t *Thread) release() {
	t.stack.release()
	for _, local := range t.locals {
		Free(local)
	}
	Free(unsafe.Pointer(t.state))
}

// ThreadLocal is a _Thread_local variable. Its copies are off-heap.
type ThreadLocal[T any] struct {
	main    *T
	index   int
	align   uint64
	initial T
}

// NewThreadLocal returns a variable that starts as initial in each thread.
func NewThreadLocal[T any](initial T) *ThreadLocal[T] { return AlignedThreadLocal(0, initial) }

// AlignedThreadLocal is NewThreadLocal with each copy at a multiple of align.
func AlignedThreadLocal[T any](align uint64, initial T) *ThreadLocal[T] {
	const cacheLine = 64
	local := &ThreadLocal[T]{index: int(threadLocalCount.Add(1) - 1), align: max(align, cacheLine), initial: initial}
	local.main = local.newCopy()
	return local
}

// Get returns the address of the calling thread's copy.
func (l *ThreadLocal[T]) Get() *T {
	if singleThreaded {
		return l.main
	}
	thread := threadOrMain()
	if thread == &mainThread {
		return l.main
	}
	for len(thread.locals) <= l.index {
		thread.locals = append(thread.locals, nil)
	}
	if thread.locals[l.index] == nil {
		thread.locals[l.index] = unsafe.Pointer(l.newCopy())
	}
	return (*T)(thread.locals[l.index])
}

func (l *ThreadLocal[T]) newCopy() *T {
	value := (*T)(mustAllocate(uint64(unsafe.Sizeof(l.initial)), l.align))
	*value = l.initial
	return value
}
