package pthread

// Read-write locks.

import (
	"math"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/internal/offheap"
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
		readers := offheap.LoadUint32(&l.state)
		if readers == writing {
			return libc.EBUSY
		}
		if offheap.CompareAndSwapUint32(&l.state, readers, readers+1) {
			return 0
		}
	}
}

// TryWriteLock returns EBUSY if anyone holds l.
func TryWriteLock(l *RWLock) int32 {
	if !offheap.CompareAndSwapUint32(&l.state, 0, writing) {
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
		if state := offheap.LoadUint32(&l.state); state >= blocked {
			if status := waitForLock(&l.state, state, until); status != 0 {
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
	switch state := offheap.LoadUint32(&l.state); {
	case state == 0 || state == writing && !callerOwns(&l.writer):
		return libc.EPERM
	case state == writing:
		dropOwnership(&l.writer)
		offheap.SwapUint32(&l.state, 0)
	case offheap.AddUint32(&l.state, ^uint32(0)) != 0:
		return 0
	}
	wake(&l.state, everyone)
	return 0
}
