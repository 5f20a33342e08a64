package libc

// A goroutine that calls a library's API is a C thread of its own, which lasts
// from one call to the next. Its profiler labels cannot say which thread, since
// they are the caller's between calls and new goroutines inherit them. So the
// thread is found by the goroutine's record in Go's runtime. Go reuses those
// records, which bounds the table, and gives each new user another number.

import (
	"bytes"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"unsafe"
)

//go:linkname machineAddress runtime.getm
func machineAddress() uintptr

//go:linkname park runtime.gopark
func park(stays func(goroutine, argument unsafe.Pointer) bool, argument unsafe.Pointer, reason, traceReason uint8, skip int)

//go:norace
func noteGoroutine(goroutine, result unsafe.Pointer) bool {
	*(*uintptr)(result) = uintptr(goroutine)
	return false
}

// goroutineByParking asks the scheduler, which is exact but slower than runningGoroutine.
func goroutineByParking() uintptr {
	goroutine := new(uintptr)
	park(noteGoroutine, unsafe.Pointer(goroutine), 0, 0, 1)
	return *goroutine
}

//go:norace
//go:nocheckptr
func wordAt(record, offset uintptr) uintptr { return *(*uintptr)(pointerTo(record + offset)) }

// recordOffsets says where the scheduler keeps the running goroutine, and where that keeps its number.
type recordOffsets struct{ running, number uintptr }

// schedulerOffsets measures them, because they differ between Go's versions and targets.
var schedulerOffsets = sync.OnceValue(func() recordOffsets {
	const searchedBytes, rounds = 320, 3
	var running, number []uintptr
	for offset := uintptr(0); offset < searchedBytes; offset += 8 {
		running, number = append(running, offset), append(number, offset)
	}
	for range rounds {
		done := make(chan struct{})
		go func() {
			defer close(done)
			trace := make([]byte, 64)
			id, _ := strconv.Atoi(string(bytes.Fields(trace[:runtime.Stack(trace, false)])[1]))
			goroutine := goroutineByParking()
			number = slices.DeleteFunc(number, func(at uintptr) bool { return wordAt(goroutine, at) != uintptr(id) })
			running = slices.DeleteFunc(running, func(at uintptr) bool { return machineWord(at) != goroutine })
		}()
		<-done
	}
	return recordOffsets{running[0], number[0]}
})

func machineWord(offset uintptr) uintptr {
	pinProcessor()
	word := wordAt(machineAddress(), offset)
	unpinProcessor()
	return word
}

// callers holds a *Thread for the address of each goroutine that has called.
var callers sync.Map

func callingThread() *Thread {
	offsets := schedulerOffsets()
	goroutine := machineWord(offsets.running)
	if thread := labelledThread(); thread != nil && thread.goroutine.Load() == goroutine {
		return thread
	}
	number := wordAt(goroutine, offsets.number)
	if known, ok := callers.Load(goroutine); ok {
		thread := known.(*Thread)
		if thread.number == number {
			return thread
		}
		// Loading orders the last visit of the earlier goroutine before this.
		thread.goroutine.Load()
		thread.release()
	}
	thread := newThread()
	thread.number = number
	callers.Store(goroutine, thread)
	return thread
}

// idleStacks lets many goroutines share the few frame stacks that are in use at once.
var idleStacks = sync.Pool{New: func() any {
	stack := new(frameStack)
	runtime.SetFinalizer(stack, (*frameStack).release)
	return stack
}}

// Visit is one call from Go into a library.
type Visit struct {
	thread   *Thread
	labels   unsafe.Pointer
	borrowed *frameStack // nil in a visit from a callback
	used     uintptr
}

// BeginVisit makes the calling goroutine a C thread until End.
func BeginVisit() Visit {
	thread := callingThread()
	visit := Visit{thread: thread, labels: goroutineLabels(), used: thread.stack.used}
	if thread.goroutine.Load() == 0 {
		thread.goroutine.Store(machineWord(schedulerOffsets().running))
		visit.borrowed = idleStacks.Get().(*frameStack)
		thread.stack = *visit.borrowed
		visit.used = thread.stack.used
	}
	thread.visits++
	setGoroutineLabels(unsafe.Pointer(thread))
	return visit
}

// Thread returns the thread that visits.
func (v Visit) Thread() *Thread { return v.thread }

// IsOutermost reports whether no C is running further up the goroutine's stack.
func (v Visit) IsOutermost() bool { return v.borrowed != nil }

// End also releases the frames that a panic has left.
func (v Visit) End() {
	thread := v.thread
	setGoroutineLabels(v.labels)
	thread.visits--
	thread.stack.used = v.used
	if v.borrowed != nil {
		*v.borrowed, thread.stack = thread.stack, frameStack{}
		idleStacks.Put(v.borrowed)
		thread.goroutine.Store(0)
	}
}

// isVisiting reports whether Go code waits further up the stack, and could recover from a panic.
func isVisiting() bool { return !singleThreaded && CurrentThread().visits > 0 }
