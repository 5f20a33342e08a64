// Package pthread is POSIX threads, semaphores and C11's <threads.h> on goroutines. Its objects have
// glibc's sizes, hold no pointers and are ready for use when zeroed. Functions return 0 or an error
// number, as in C.
package pthread

import (
	"runtime"
	"sync"
	"sync/atomic"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/libc"
)

type thread struct {
	id     uint64
	result uintptr
	// done closes when the thread has ended, and cancelled when it has been asked to.
	done, cancelled chan struct{}

	// Guarded by the registry's lock.
	detached, joining, ended bool
	name                     [16]byte

	cancelRequested         atomic.Bool
	cancelState, cancelType int32
	cleanups                []cleanup
	robust                  []*Mutex
	lacksFinalizer          bool // it is a library's caller, and nothing awaits its goroutine's end yet
	specifics               atomic.Pointer[[maxKeys]specific]
}

type cleanup struct {
	routine  func(uintptr)
	argument uintptr
}

const (
	// Ids look like the addresses that glibc uses, and are never reused.
	mainID, idStep = 0x7f00_0000_0000, 0x40

	cancelledResult = ^uintptr(0)
)

var (
	mainThread = newThread(mainID)
	registry   struct {
		sync.Mutex
		threads map[uint64]*thread
		created uint64
		running int
		idle    chan struct{} // closes when none is running, once the main thread has exited
	}
)

func newThread(id uint64) *thread {
	return &thread{id: id, done: make(chan struct{}), cancelled: make(chan struct{})}
}

// newID needs the registry's lock.
func newID() uint64 {
	registry.created++
	return mainID + idStep*registry.created
}

func current() *thread {
	running := libc.CurrentThread()
	if running == libc.MainThread() {
		return mainThread
	}
	identity := running.Identity()
	if identity.Data == nil {
		// Go code started this thread, by a visit or through libc.RunThread.
		registry.Lock()
		t := newThread(newID())
		registry.Unlock()
		identity.Data, t.lacksFinalizer = t, identity.IsVisitor()
	}
	return identity.Data.(*thread)
}

// withThread runs use under the registry's lock, or returns ESRCH.
func withThread(id uint64, use func(*thread) int32) int32 {
	self := current()
	registry.Lock()
	defer registry.Unlock()
	switch t := registry.threads[id]; {
	case t != nil:
		return use(t)
	case id == mainID:
		return use(mainThread)
	case id == self.id:
		return use(self)
	}
	return libc.ESRCH
}

// Create starts a thread that runs start(argument).
func Create[A any](id *uint64, attributes *Attr, start func(A) uintptr, argument A) int32 {
	libc.GoMultiThreaded()
	hasCreated.Store(true)
	registry.Lock()
	t := newThread(newID())
	t.detached = attributes != nil && attributes.detached != 0
	if registry.threads == nil {
		registry.threads = map[uint64]*thread{}
	}
	registry.threads[t.id] = t
	registry.running++
	registry.Unlock()
	*id = t.id
	libc.GoThread(func() {
		libc.CurrentIdentity().Data = t
		t.result = start(argument)
		t.end()
	})
	return 0
}

// cleanUp runs the keys' destructors and releases the robust mutexes.
func (t *thread) cleanUp() {
	t.cancelState = cancelDisabled
	t.destroySpecifics()
	t.abandonRobust()
}

// cleanUpAfterGoroutine has cleanUp called for a thread that is a library's caller, whose end C does not see.
func (t *thread) cleanUpAfterGoroutine() {
	if t.lacksFinalizer {
		t.lacksFinalizer = false
		libc.CurrentIdentity().SetFinalizer(t.cleanUp)
	}
}

// end lets the thread be joined.
func (t *thread) end() {
	t.cleanUp()
	registry.Lock()
	defer registry.Unlock()
	t.ended = true
	close(t.done)
	if registry.threads[t.id] == nil {
		return
	}
	if t.detached {
		delete(registry.threads, t.id)
	}
	if registry.running--; registry.running == 0 && registry.idle != nil {
		close(registry.idle)
	}
}

// Exit ends the calling thread. The process outlives its main thread until all others have ended.
func Exit(result uintptr) {
	t := current()
	if t == mainThread && !libc.Started() {
		// In a library this is one of many Go callers, which share the main thread's state.
		runtime.Goexit()
	}
	t.result, t.cancelState = result, cancelDisabled
	for len(t.cleanups) > 0 {
		CleanupPop(1)
	}
	t.end()
	if t != mainThread {
		runtime.Goexit()
	}
	idle := make(chan struct{})
	registry.Lock()
	if registry.idle = idle; registry.running == 0 {
		close(idle)
	}
	registry.Unlock()
	<-idle
	libc.Exit(0)
}

// Join waits for a thread to end, and stores its result unless result is nil.
func Join(id uint64, result *uintptr) int32 { return TimedJoin(id, result, nil) }

// TryJoin is Join, but returns EBUSY instead of waiting.
func TryJoin(id uint64, result *uintptr) int32 {
	if status := withThread(id, func(t *thread) int32 { return failIf(!t.ended, libc.EBUSY) }); status != 0 {
		return status
	}
	return Join(id, result)
}

// TimedJoin is Join with a deadline, or none if it is nil.
func TimedJoin(id uint64, result *uintptr, until *ctime.Timespec) int32 {
	self, limit := current(), deadline{realtimeClock, until}
	var target *thread
	var hasEnded bool
	status := withThread(id, func(t *thread) int32 {
		switch {
		case t.detached || t.joining || !limit.isValid():
			return libc.EINVAL
		case t == self:
			return libc.EDEADLK
		}
		target, hasEnded, t.joining = t, t.ended, true
		return 0
	})
	if status != 0 {
		return status
	}
	// The channel of a thread that has ended may belong to a synctest bubble that is gone.
	if !hasEnded {
		status = await(target.done, limit, cancellation())
	}
	registry.Lock()
	if target.joining = false; target.ended {
		delete(registry.threads, id)
		status = 0
	}
	registry.Unlock()
	if status == 0 && result != nil {
		*result = target.result
	}
	return exitIfCancelled(status)
}

// Detach lets a thread be forgotten when it ends.
func Detach(id uint64) int32 {
	return withThread(id, func(t *thread) int32 {
		if t.detached {
			return libc.EINVAL
		}
		if t.detached = true; t.ended {
			delete(registry.threads, id)
		}
		return 0
	})
}

// Self returns the calling thread's id.
func Self() uint64 { return current().id }

// Equal is 1 if two ids name one thread.
func Equal(a, b uint64) int32 { return failIf(a == b, 1) }

// Yield lets other goroutines run.
func Yield() int32 {
	runtime.Gosched()
	return 0
}

// SetName names a thread, for GetName only.
func SetName(id uint64, name string) int32 {
	return withThread(id, func(t *thread) int32 {
		if len(name) >= len(t.name) {
			return libc.ERANGE
		}
		clear(t.name[copy(t.name[:], name):])
		return 0
	})
}

// GetName copies a thread's name.
func GetName[S any](id uint64, buffer S, size uint64) int32 {
	return withThread(id, func(t *thread) int32 {
		if size < uint64(len(t.name)) {
			return libc.ERANGE
		}
		copy(libc.Memory(buffer, size), t.name[:])
		return 0
	})
}

// Atfork has nothing to record, since fork always fails.
func Atfork(prepare, parent, child func()) int32 { return 0 }

func failIf(failed bool, code int32) int32 {
	if failed {
		return code
	}
	return 0
}
