package pthread

// Read-write locks, spin locks, barriers, once and semaphores.

import (
	"math"
	"runtime"
	"sync/atomic"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/libc"
)

// RWLock is pthread_rwlock_t. Like glibc's it prefers readers, so that a reader may lock it twice.
type RWLock struct {
	Kind   int32
	state  uint32 // the number of readers, or writing
	writer uint64
	_      [5]uint64
}

const writing = math.MaxUint32

// RWLockInit makes an unlocked lock.
func RWLockInit(l *RWLock, attributes *RWLockAttr) int32 {
	*l = RWLock{}
	return 0
}

// RWLockDestroy has nothing to free.
func RWLockDestroy(l *RWLock) int32 { return 0 }

// TryReadLock returns EBUSY if a writer holds l.
func TryReadLock(l *RWLock) int32 {
	for {
		readers := atomic.LoadUint32(&l.state)
		if readers == writing {
			return libc.EBUSY
		}
		if atomic.CompareAndSwapUint32(&l.state, readers, readers+1) {
			return 0
		}
	}
}

// TryWriteLock returns EBUSY if anyone holds l.
func TryWriteLock(l *RWLock) int32 {
	if !atomic.CompareAndSwapUint32(&l.state, 0, writing) {
		return libc.EBUSY
	}
	takeOwnership(&l.writer)
	return 0
}

// lock repeats try, and sleeps while the state is at least blocked.
func (l *RWLock) lock(try func(*RWLock) int32, blocked uint32, until deadline) int32 {
	for try(l) != 0 {
		if callerOwns(&l.writer) {
			return libc.EDEADLK
		}
		if state := atomic.LoadUint32(&l.state); state >= blocked {
			if status := waitWhile(&l.state, state, until, nil); status != 0 {
				return status
			}
		}
	}
	return 0
}

// ReadLock waits until no writer holds l.
func ReadLock(l *RWLock) int32 { return l.lock(TryReadLock, writing, deadline{}) }

// WriteLock waits until nobody holds l.
func WriteLock(l *RWLock) int32 { return l.lock(TryWriteLock, 1, deadline{}) }

// TimedReadLock is ReadLock until a time of day.
func TimedReadLock(l *RWLock, until *ctime.Timespec) int32 {
	return ClockReadLock(l, realtimeClock, until)
}

// TimedWriteLock is WriteLock until a time of day.
func TimedWriteLock(l *RWLock, until *ctime.Timespec) int32 {
	return ClockWriteLock(l, realtimeClock, until)
}

// ClockReadLock is ReadLock until an instant on a clock.
func ClockReadLock(l *RWLock, clock int32, until *ctime.Timespec) int32 {
	return l.lock(TryReadLock, writing, deadline{clock, until})
}

// ClockWriteLock is WriteLock until an instant on a clock.
func ClockWriteLock(l *RWLock, clock int32, until *ctime.Timespec) int32 {
	return l.lock(TryWriteLock, 1, deadline{clock, until})
}

// RWUnlock releases the caller's hold on l.
func RWUnlock(l *RWLock) int32 {
	switch state := atomic.LoadUint32(&l.state); {
	case state == 0 || state == writing && !callerOwns(&l.writer):
		return libc.EPERM
	case state == writing:
		dropOwnership(&l.writer)
		atomic.StoreUint32(&l.state, 0)
	case atomic.AddUint32(&l.state, ^uint32(0)) != 0:
		return 0
	}
	wake(&l.state, everyone)
	return 0
}

// SpinInit makes an unlocked spin lock.
func SpinInit(lock *int32, shared int32) int32 { return SpinUnlock(lock) }

// SpinDestroy has nothing to free.
func SpinDestroy(lock *int32) int32 { return 0 }

// SpinLock yields between attempts, since the holder may need this processor.
func SpinLock(lock *int32) int32 {
	for SpinTryLock(lock) != 0 {
		runtime.Gosched()
	}
	return 0
}

// SpinTryLock returns EBUSY instead of waiting.
func SpinTryLock(lock *int32) int32 {
	return failIf(!atomic.CompareAndSwapInt32(lock, unlocked, locked), libc.EBUSY)
}

// SpinUnlock releases a spin lock.
func SpinUnlock(lock *int32) int32 {
	atomic.StoreInt32(lock, unlocked)
	return 0
}

// Barrier is pthread_barrier_t.
type Barrier struct {
	count   uint32
	arrived uint32 // guarded by its queue's lock
	_       [3]uint64
}

// BarrierInit makes a barrier for count threads.
func BarrierInit(b *Barrier, attributes *BarrierAttr, count uint32) int32 {
	*b = Barrier{count: count}
	return failIf(count == 0, libc.EINVAL)
}

// BarrierDestroy has nothing to free.
func BarrierDestroy(b *Barrier) int32 { return 0 }

// BarrierWait waits for the other threads. The last to arrive gets PTHREAD_BARRIER_SERIAL_THREAD.
func BarrierWait(b *Barrier) int32 {
	const serialThread = -1
	w := enqueue(&b.arrived, func() bool {
		if b.arrived++; b.arrived < b.count {
			return true
		}
		b.arrived = 0
		queueOf(&b.arrived).wake(&b.arrived, everyone)
		return false
	})
	if w == nil {
		return serialThread
	}
	return w.sleep(deadline{}, nil)
}

const onceNew, onceRunning, onceDone = 0, 1, 2

// Once runs routine unless a call with this state has finished it, and waits for one that is running.
func Once(state *uint32, routine func()) int32 {
	for atomic.LoadUint32(state) != onceDone {
		if atomic.CompareAndSwapUint32(state, onceNew, onceRunning) {
			runOnce(state, routine)
		} else {
			waitWhile(state, onceRunning, deadline{}, nil)
		}
	}
	return 0
}

// runOnce lets another thread try if routine never returns because its thread exits.
func runOnce(state *uint32, routine func()) {
	outcome := uint32(onceNew)
	defer func() {
		atomic.StoreUint32(state, outcome)
		wake(state, everyone)
	}()
	routine()
	outcome = onceDone
}

// Semaphore is sem_t. Its functions return 0, or -1 with errno set.
type Semaphore struct {
	value uint32
	_     [3]uint64
}

func withErrno(status int32) int32 {
	if status != 0 {
		libc.SetErrno(status)
	}
	return failIf(status != 0, -1)
}

// SemInit makes a semaphore. It is never shared with other processes.
func SemInit(s *Semaphore, shared int32, value uint32) int32 {
	*s = Semaphore{value: value}
	return withErrno(failIf(value > math.MaxInt32, libc.EINVAL))
}

// SemDestroy has nothing to free.
func SemDestroy(s *Semaphore) int32 { return 0 }

// change adds to the value, unless that is at limit.
func (s *Semaphore) change(by int32, limit uint32) bool {
	for {
		value := atomic.LoadUint32(&s.value)
		if value == limit || atomic.CompareAndSwapUint32(&s.value, value, value+uint32(by)) {
			return value != limit
		}
	}
}

// SemPost raises the value.
func SemPost(s *Semaphore) int32 {
	if !s.change(1, math.MaxInt32) {
		return withErrno(libc.EOVERFLOW)
	}
	wake(&s.value, 1)
	return 0
}

// SemTryWait lowers the value, or fails with EAGAIN.
func SemTryWait(s *Semaphore) int32 { return withErrno(failIf(!s.change(-1, 0), libc.EAGAIN)) }

// SemWait waits until it can lower the value.
func SemWait(s *Semaphore) int32 { return SemTimedWait(s, nil) }

// SemTimedWait is SemWait until a time of day.
func SemTimedWait(s *Semaphore, until *ctime.Timespec) int32 {
	return SemClockWait(s, realtimeClock, until)
}

// SemClockWait is SemWait until an instant on a clock.
func SemClockWait(s *Semaphore, clock int32, until *ctime.Timespec) int32 {
	TestCancel()
	for !s.change(-1, 0) {
		if status := waitWhile(&s.value, 0, deadline{clock, until}, current().cancellation()); status != 0 {
			return withErrno(exitIfCancelled(status))
		}
	}
	return 0
}

// SemGetValue reads the value.
func SemGetValue(s *Semaphore, value *int32) int32 {
	*value = int32(atomic.LoadUint32(&s.value))
	return 0
}
