package csignal

// Signal sets, masks, and waiting for signals.

import (
	"time"

	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/interrupt"
	"cxgo-rs/runtime-go/libc"
)

// Set is sigset_t.
type Set struct{ bits [16]uint64 }

// Empty removes every signal.
func (s *Set) Empty() int32 {
	*s = Set{}
	return 0
}

// Fill adds every signal.
func (s *Set) Fill() int32 {
	*s = Set{[16]uint64{^uint64(reserved)}}
	return 0
}

// Add adds a signal.
func (s *Set) Add(number int32) int32 {
	if !isSignal(number) {
		return fd.Fail(libc.EINVAL)
	}
	s.bits[0] |= bit(number)
	return 0
}

// Remove removes a signal.
func (s *Set) Remove(number int32) int32 {
	if !isSignal(number) {
		return fd.Fail(libc.EINVAL)
	}
	s.bits[0] &^= bit(number)
	return 0
}

// Has returns 1 for a member, 0 for another signal, or -1.
func (s *Set) Has(number int32) int32 {
	if number < 1 || number > lastSignal {
		return fd.Fail(libc.EINVAL)
	}
	return int32(s.bits[0] >> (number - 1) & 1)
}

// IsEmpty returns 1 for a set without a signal.
func (s *Set) IsEmpty() int32 { return libc.BoolToInt(s.bits[0] == 0) }

// SetUnion makes s the signals that are in a or b.
func (s *Set) SetUnion(a, b *Set) int32 {
	s.bits[0] = a.bits[0] | b.bits[0]
	return 0
}

// SetIntersection makes s the signals that are in both a and b.
func (s *Set) SetIntersection(a, b *Set) int32 {
	s.bits[0] = a.bits[0] & b.bits[0]
	return 0
}

func init() {
	libc.SignalMask = mask
	libc.SetSignalMask = func(blocked uint64) {
		watchAll(blocked)
		setMask(blocked)
	}
}

func onMainThread() bool { return libc.CurrentThread() == libc.MainThread() }

// mask returns the caller's mask. Until it sets one, a thread has the main thread's.
func mask() uint64 {
	if own := *threadMask.Get(); own != reserved {
		return own
	}
	return mainMask.Load()
}

// setMask handles the pending signals that it unblocks, and reports whether a handler ran.
func setMask(blocked uint64) (handled bool) {
	blocked &^= unblockable | reserved
	if onMainThread() {
		// A program blocks signals to keep their handlers out, so let a running one end.
		concurrent.Lock()
		mainMask.Store(blocked)
		concurrent.Unlock()
	} else {
		*threadMask.Get() = blocked
	}
	for {
		number, _ := takePending(^blocked)
		if number == 0 {
			return handled
		}
		handled = handle(number, false, false) || handled
	}
}

// takePending removes and returns a pending signal of a set. If there is none,
// it returns 0 and a channel that is closed when that may have changed.
func takePending(set uint64) (number int32, changed <-chan struct{}) {
	lock.Lock()
	defer lock.Unlock()
	if pending&set == 0 {
		return 0, pendingChanged
	}
	number = lowest(pending & set)
	pending &^= bit(number)
	return number, nil
}

// watchAll keeps the system from acting on signals that are to become pending.
func watchAll(set uint64) {
	lock.Lock()
	defer lock.Unlock()
	watch(set)
}

// PthreadSigmask reads and changes the caller's mask, and returns an error number.
func PthreadSigmask(how int32, set, old *Set) int32 {
	const block, unblock, replace = 0, 1, 2
	previous := mask()
	blocked := previous
	switch {
	case set == nil:
	case how == block:
		blocked |= set.bits[0]
	case how == unblock:
		blocked &^= set.bits[0]
	case how == replace:
		blocked = set.bits[0]
	default:
		return libc.EINVAL
	}
	if old != nil {
		*old = Set{[16]uint64{previous}}
	}
	watchAll(blocked)
	setMask(blocked)
	return 0
}

// Sigprocmask is PthreadSigmask with errno.
func Sigprocmask(how int32, set, old *Set) int32 {
	if code := PthreadSigmask(how, set, old); code != 0 {
		return fd.Fail(code)
	}
	return 0
}

// Sigpending stores the signals that wait to be unblocked.
func Sigpending(set *Set) int32 {
	lock.Lock()
	defer lock.Unlock()
	*set = Set{[16]uint64{pending}}
	return 0
}

// Pause waits until a handler has run.
func Pause() int32 {
	interrupt.Sleep(interrupt.Forever)
	return fd.Fail(libc.EINTR)
}

// Sigsuspend waits with another mask until a handler has run. The real mask
// stays, so that a signal is pending, and not lost, if it comes before the wait.
func Sigsuspend(temporary *Set) int32 {
	previous, blocked := mask(), temporary.bits[0]
	watchAll(blocked)
	for {
		number := awaitPending(^blocked, interrupt.Forever)
		if number < 0 {
			return -1
		}
		hold(number, bit(number))
		handled := setMask(blocked)
		if setMask(previous); handled {
			return fd.Fail(libc.EINTR)
		}
	}
}

// awaitPending takes a pending signal of a set, or fails with EAGAIN or EINTR.
func awaitPending(set uint64, timeout time.Duration) (number int32) {
	timer := time.NewTimer(timeout)
	defer timer.Stop()
	interrupted := interrupt.During(func(signalled <-chan struct{}) {
		for {
			var changed <-chan struct{}
			if number, changed = takePending(set); number != 0 {
				return
			}
			select {
			case <-changed:
			case <-signalled:
				return
			case <-timer.C:
				return
			}
		}
	})
	switch {
	case number != 0:
		return number
	case interrupted:
		return fd.Fail(libc.EINTR)
	}
	return fd.Fail(libc.EAGAIN)
}

// Sigtimedwait takes a blocked signal of a set, and returns its number or -1.
func Sigtimedwait(set *Set, info *Info, timeout *ctime.Timespec) int32 {
	duration, ok := durationOf(timeout)
	if !ok {
		return fd.Fail(libc.EINVAL)
	}
	number := awaitPending(set.bits[0], duration)
	if number > 0 && info != nil {
		*info = Info{Si_signo: number}
	}
	return number
}

// Sigwaitinfo is Sigtimedwait without a timeout.
func Sigwaitinfo(set *Set, info *Info) int32 { return Sigtimedwait(set, info, nil) }

// Sigwait is Sigwaitinfo that handlers do not interrupt.
func Sigwait(set *Set, number *int32) int32 {
	for *number = -1; *number < 0; {
		*number = Sigwaitinfo(set, nil)
	}
	return 0
}

// Pselect is select with another mask while it waits.
func Pselect(count int32, reading, writing, urgent *csys.FdSet, timeout *ctime.Timespec, temporary *Set) int32 {
	var limit *ctime.Timeval
	if timeout != nil {
		limit = &ctime.Timeval{Tv_sec: timeout.Tv_sec, Tv_usec: (timeout.Tv_nsec + 999) / 1000}
	}
	return waitWithMask(temporary, func() int32 { return csys.Select(count, reading, writing, urgent, limit) })
}

// Ppoll is poll with another mask while it waits.
func Ppoll(descriptors *csys.Pollfd, count uint64, timeout *ctime.Timespec, temporary *Set) int32 {
	duration, ok := durationOf(timeout)
	if !ok {
		return fd.Fail(libc.EINVAL)
	}
	return waitWithMask(temporary, func() int32 { return csys.PollFor(descriptors, count, duration) })
}

// durationOf reads a timeout, which is none if it is nil.
func durationOf(timeout *ctime.Timespec) (duration time.Duration, valid bool) {
	if timeout == nil {
		return interrupt.Forever, true
	}
	return timeout.Duration(), timeout.IsValid()
}

func waitWithMask(temporary *Set, wait func() int32) int32 {
	if temporary == nil {
		return wait()
	}
	// Counting as a waiter from before the mask changes leaves no gap for a signal.
	previous, ready := mask(), int32(-1)
	watchAll(temporary.bits[0])
	interrupt.During(func(<-chan struct{}) {
		if setMask(temporary.bits[0]) {
			libc.SetErrno(libc.EINTR)
		} else {
			ready = wait()
		}
		setMask(previous)
	})
	return ready
}
