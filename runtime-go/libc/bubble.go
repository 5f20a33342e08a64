package libc

// Package testing/synctest ties channels, timers and goroutines to the bubble that makes them, and
// ends the process if another goroutine uses one. What serves the whole process must be made outside.

import (
	"bytes"
	"runtime"
	"sync/atomic"
	"time"
)

// OutsideBubbles runs work so that what it makes belongs to no bubble, and in a library to no C thread.
func OutsideBubbles(work func()) {
	switch {
	case started:
		work()
	case !isInBubble():
		defer setGoroutineLabels(goroutineLabels())
		setGoroutineLabels(nil)
		work()
	default:
		// A finalizer is the only way out that needs no goroutine of ours to be waiting there.
		var isDone atomic.Bool
		runtime.SetFinalizer(new(*byte), func(**byte) {
			defer isDone.Store(true)
			work()
		})
		for !isDone.Load() {
			runtime.GC()
			runtime.Gosched()
		}
	}
}

// afterRealTime is time.AfterFunc outside bubbles. Within one, the delay starts at the next collection.
func afterRealTime(delay time.Duration, work func()) {
	if isInBubble() {
		runtime.SetFinalizer(new(*byte), func(**byte) { time.AfterFunc(delay, work) })
	} else {
		time.AfterFunc(delay, work)
	}
}

func isInBubble() bool {
	trace := make([]byte, 128)
	header, _, _ := bytes.Cut(trace[:runtime.Stack(trace, false)], []byte("\n"))
	return bytes.Contains(header, []byte(", synctest "))
}
