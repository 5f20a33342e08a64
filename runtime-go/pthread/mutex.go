package pthread

// Mutexes and condition variables. A mutex's word tells unlocking whether anyone may be waiting, so
// that the uncontended case is one atomic instruction each way, and none in a program with one thread.

import (
	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/internal/offheap"
	"cxgo-rs/runtime-go/libc"
)

const unlocked, locked, contended = 0, 1, 2

// The kinds of mutex. An adaptive one is a normal one.
const normalMutex, recursiveMutex, checkedMutex, adaptiveMutex = 0, 1, 2, 3

// Mutex is pthread_mutex_t.
type Mutex struct {
	Kind   int32
	state  uint32
	owner  uint64 // of a recursive, checked or robust mutex
	depth  uint64 // locks beyond the first
	health uint64 // of a robust mutex
	_      uint64
}

func (m *Mutex) hasOwner() bool { return m.Kind != normalMutex && m.Kind != adaptiveMutex }

func (m *Mutex) tryAcquire() bool {
	if libc.SingleThreaded() && m.state == unlocked {
		m.state = locked
		return true
	}
	return offheap.CompareAndSwapUint32(&m.state, unlocked, locked)
}

func (m *Mutex) acquire(until deadline) int32 {
	// Most critical sections end sooner than a goroutine is parked and woken.
	const spins = 100
	for range spins {
		if offheap.LoadUint32(&m.state) == unlocked && m.tryAcquire() {
			return 0
		}
	}
	for offheap.SwapUint32(&m.state, contended) != unlocked {
		if status := waitForLock(&m.state, contended, until); status != 0 {
			return status
		}
	}
	return 0
}

// MutexInit makes an unlocked mutex. attributes may be nil.
func MutexInit(m *Mutex, attributes *MutexAttr) int32 {
	*m = Mutex{}
	if attributes != nil {
		m.Kind = int32(attributes.kind) | int32(attributes.robust)*robustMutex
	}
	return 0
}

// MutexDestroy returns EBUSY if m is locked, unless it is robust: its owner may be dead.
func MutexDestroy(m *Mutex) int32 {
	if m.Kind&robustMutex != 0 {
		m.releaseRobust()
		return 0
	}
	return failIf(offheap.LoadUint32(&m.state) != unlocked, libc.EBUSY)
}

// MutexLock waits for m.
func MutexLock(m *Mutex) int32 {
	if m.Kind == normalMutex && m.tryAcquire() {
		return 0
	}
	return MutexClockLock(m, realtimeClock, nil)
}

// MutexTimedLock waits for m until a time of day.
func MutexTimedLock(m *Mutex, until *ctime.Timespec) int32 {
	return MutexClockLock(m, realtimeClock, until)
}

// MutexClockLock waits for m until an instant on a clock.
func MutexClockLock(m *Mutex, clock int32, until *ctime.Timespec) int32 {
	if status := MutexTryLock(m); status != libc.EBUSY {
		return status
	}
	if callerOwns(&m.owner) {
		return libc.EDEADLK
	}
	if status := m.acquire(deadline{clock, until}); status != 0 {
		return status
	}
	return m.claim()
}

// MutexTryLock returns EBUSY instead of waiting.
func MutexTryLock(m *Mutex) int32 {
	switch {
	case m.Kind&^robustMutex == recursiveMutex && callerOwns(&m.owner):
		m.depth++
		return 0
	case !m.tryAcquire():
		return libc.EBUSY
	}
	return m.claim()
}

// claim records the caller in a mutex that it has just acquired.
func (m *Mutex) claim() int32 {
	if m.hasOwner() {
		takeOwnership(&m.owner)
	}
	if m.Kind&robustMutex != 0 {
		return m.claimRobust()
	}
	return 0
}

// MutexUnlock releases m. It returns EPERM if m records an owner and that is not the caller.
func MutexUnlock(m *Mutex) int32 {
	if m.hasOwner() {
		if !callerOwns(&m.owner) {
			return libc.EPERM
		}
		if m.depth > 0 {
			m.depth--
			return 0
		}
		if m.Kind&robustMutex != 0 {
			m.releaseRobust()
		}
		dropOwnership(&m.owner)
	}
	if libc.SingleThreaded() {
		m.state = unlocked
	} else if offheap.SwapUint32(&m.state, unlocked) == contended {
		wake(&m.state, 1)
	}
	return 0
}

// Cond is pthread_cond_t. All its state is the queue at its address.
type Cond struct {
	Clock int32
	key   uint32
	_     [5]uint64
}

// CondInit makes a condition variable. attributes may be nil.
func CondInit(c *Cond, attributes *CondAttr) int32 {
	*c = Cond{}
	if attributes != nil {
		c.Clock = int32(attributes.clock)
	}
	return 0
}

// CondDestroy has nothing to free.
func CondDestroy(c *Cond) int32 { return 0 }

// CondSignal wakes the thread that has waited longest.
func CondSignal(c *Cond) int32 {
	wake(&c.key, 1)
	return 0
}

// CondBroadcast wakes every waiting thread.
func CondBroadcast(c *Cond) int32 {
	wake(&c.key, everyone)
	return 0
}

// CondWait releases m until c is signalled.
func CondWait(c *Cond, m *Mutex) int32 { return CondTimedWait(c, m, nil) }

// CondTimedWait is CondWait until an instant on c's clock.
func CondTimedWait(c *Cond, m *Mutex, until *ctime.Timespec) int32 {
	return CondClockWait(c, m, c.Clock, until)
}

// CondClockWait is CondWait until an instant on the given clock.
func CondClockWait(c *Cond, m *Mutex, clock int32, until *ctime.Timespec) int32 {
	limit := deadline{clock, until}
	switch {
	case !limit.isValid():
		return libc.EINVAL
	case m.hasOwner() && !callerOwns(&m.owner):
		return libc.EPERM
	}
	// Joining the queue before the mutex is released leaves no gap in which a signal is lost.
	w := enqueue(&c.key, onChannel, func() bool { return true })
	MutexUnlock(m)
	status := w.sleep(limit, cancellation())
	if failure := MutexLock(m); failure != 0 && status != libc.ECANCELED {
		return failure
	}
	return exitIfCancelled(status)
}
