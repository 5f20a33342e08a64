package pthread

// Spin locks, barriers and once.

import (
	"runtime"

	"cxgo-rs/runtime-go/internal/offheap"
	"cxgo-rs/runtime-go/libc"
)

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
	return failIf(!offheap.CompareAndSwapUint32(libc.Cast[uint32](lock), unlocked, locked), libc.EBUSY)
}

// SpinUnlock releases a spin lock.
func SpinUnlock(lock *int32) int32 {
	offheap.SwapUint32(libc.Cast[uint32](lock), unlocked)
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
	w := enqueue(&b.arrived, onChannel, func() bool {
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
	for offheap.LoadUint32(state) != onceDone {
		if offheap.CompareAndSwapUint32(state, onceNew, onceRunning) {
			runOnce(state, routine)
		} else {
			waitForLock(state, onceRunning, deadline{})
		}
	}
	return 0
}

// runOnce lets another thread try if routine never returns because its thread exits.
func runOnce(state *uint32, routine func()) {
	outcome := uint32(onceNew)
	defer func() {
		offheap.SwapUint32(state, outcome)
		wake(state, everyone)
	}()
	routine()
	outcome = onceDone
}
