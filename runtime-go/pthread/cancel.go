package pthread

// Cancellation, and the cleanup routines that an ending thread runs.

import (
	"sync/atomic"

	"cxgo-rs/runtime-go/interrupt"
	"cxgo-rs/runtime-go/libc"
)

const cancelDisabled = 1

// These spare most visits the cost of finding their identity.
var hasCreated, hasCancelled atomic.Bool

// Cancel asks a thread to exit at TestCancel, or when it sleeps, polls, or waits on a condition, a semaphore or a join.
func Cancel(id uint64) int32 {
	hasCancelled.Store(true)
	return withThread(id, func(t *thread) int32 {
		if !t.ended && !t.cancelRequested.Swap(true) {
			close(t.cancelled)
		}
		return 0
	})
}

// TestCancel exits if the thread has been cancelled.
func TestCancel() {
	if !hasCancelled.Load() {
		return
	}
	if t := current(); t.cancelRequested.Load() && t.cancelState != cancelDisabled {
		Exit(cancelledResult)
	}
}

// SetCancelState enables or disables cancellation.
func SetCancelState(state int32, old *int32) int32 {
	return exchange(&current().cancelState, state, old)
}

// SetCancelType records the type. Cancellation stays deferred, as a goroutine cannot be stopped.
func SetCancelType(kind int32, old *int32) int32 { return exchange(&current().cancelType, kind, old) }

func exchange(setting *int32, value int32, old *int32) int32 {
	if value != 0 && value != 1 {
		return libc.EINVAL
	}
	if previous := atomic.SwapInt32(setting, value); old != nil {
		*old = previous
	}
	return 0
}

func init() {
	interrupt.Cancellation = cancellation
	interrupt.ExitIfCancelled = TestCancel
}

// cancellation returns the channel that ends the caller's cancellable wait.
func cancellation() <-chan struct{} {
	// Another thread can cancel a visit only if that is in a callback of a thread that C created.
	if !hasCreated.Load() && !hasCancelled.Load() && libc.IsVisiting() {
		return nil
	}
	t := current()
	if atomic.LoadInt32(&t.cancelState) == cancelDisabled {
		return nil
	}
	return t.cancelled
}

func exitIfCancelled(status int32) int32 {
	if status == libc.ECANCELED {
		Exit(cancelledResult)
	}
	return status
}

// CleanupPush registers a routine that Exit runs.
func CleanupPush(routine func(uintptr), argument uintptr) {
	stack := &current().cleanups
	if isGoCaller() {
		stack = &borrowIdentity().cleanups
	}
	*stack = append(*stack, cleanup{routine, argument})
}

// CleanupPop removes the last routine registered, and runs it unless execute is 0.
func CleanupPop(execute int32) {
	stack := &current().cleanups
	if borrowed := borrowedIdentity(); borrowed != nil {
		stack = &borrowed.cleanups
		defer borrowed.giveBack()
	}
	last := (*stack)[len(*stack)-1]
	if *stack = (*stack)[:len(*stack)-1]; execute != 0 {
		last.routine(last.argument)
	}
}
