// Package interrupt lets a signal end a blocking call of the main thread. The
// handler then runs on that thread, as in C, so it may even longjmp. The
// package stands apart so that a program that sleeps need not link os/signal.
package interrupt

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"cxgo-rs/runtime-go/libc"
)

// Forever is a timeout that never ends.
const Forever time.Duration = math.MaxInt64

var (
	// Handled is set once the program has a signal handler, and NoRestart once
	// it has one without SA_RESTART.
	Handled, NoRestart atomic.Bool

	// Package pthread replaces these, so that the same calls are cancellation points.
	Cancellation    = func() <-chan struct{} { return nil }
	ExitIfCancelled = func() {}

	// CatchUp runs the handlers of signals that were sent before now. Package csignal replaces it.
	CatchUp = func() {}

	lock    sync.Mutex
	waiters int
	offered []func()
	wake    = make(chan struct{}, 1)
)

// Offer hands a handler to the main thread, and reports false if that is not waiting.
func Offer(handler func()) bool {
	lock.Lock()
	defer lock.Unlock()
	if waiters == 0 {
		return false
	}
	offered = append(offered, handler)
	select {
	case wake <- struct{}{}:
	default:
	}
	return true
}

// During calls block, which should return soon after it can receive from
// signalled. It then runs the handlers that were offered, and reports whether there were any.
func During(block func(signalled <-chan struct{})) (interrupted bool) {
	if libc.CurrentThread() != libc.MainThread() {
		block(Cancellation())
		ExitIfCancelled()
		return false
	}
	lock.Lock()
	waiters++
	lock.Unlock()
	block(wake)
	lock.Lock()
	waiters--
	handlers := offered
	offered = nil
	select {
	case <-wake:
	default:
	}
	lock.Unlock()
	for _, handler := range handlers {
		handler()
	}
	return handlers != nil
}

// Sleep waits for a duration, and reports whether a signal ended it early.
func Sleep(duration time.Duration) (interrupted bool) {
	start := time.Now()
	return During(func(signalled <-chan struct{}) {
		if duration > timerSlack {
			timer := time.NewTimer(duration - timerSlack)
			defer timer.Stop()
			select {
			case <-signalled:
				return
			case <-timer.C:
			}
		}
		nap(duration - time.Since(start))
	})
}

// Retry calls attempt until it succeeds, the timeout ends or a signal comes.
// Each attempt may block for the time that it is given: a system call cannot
// also wait on a channel, so that time is short once a handler exists.
func Retry(timeout time.Duration, attempt func(patience time.Duration) bool) (interrupted bool) {
	slice, start, done := time.Second, time.Now(), false
	if Handled.Load() {
		slice = 20 * time.Millisecond
	}
	return During(func(signalled <-chan struct{}) {
		for left := timeout; ; {
			select {
			case <-signalled:
				return
			default:
			}
			done = attempt(min(left, slice))
			if left = timeout - time.Since(start); done || left <= 0 {
				return
			}
		}
	}) && !done
}
