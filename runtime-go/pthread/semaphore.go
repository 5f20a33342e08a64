package pthread

// Unnamed semaphores.

import (
	"math"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/internal/offheap"
	"cxgo-rs/runtime-go/libc"
)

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
		value := offheap.LoadUint32(&s.value)
		if value == limit || offheap.CompareAndSwapUint32(&s.value, value, value+uint32(by)) {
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
		if status := waitWhile(&s.value, 0, deadline{clock, until}, cancellation()); status != 0 {
			return withErrno(exitIfCancelled(status))
		}
	}
	return 0
}

// SemGetValue reads the value.
func SemGetValue(s *Semaphore, value *int32) int32 {
	*value = int32(offheap.LoadUint32(&s.value))
	return 0
}
