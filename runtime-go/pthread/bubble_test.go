//go:build go1.25

package pthread

import (
	"runtime"
	"testing"
	"testing/synctest"
	"time"
)

func TestWaitsLeaveNothingInABubble(t *testing.T) {
	handOver := func() {
		var semaphore Semaphore
		var id uint64
		Create(&id, nil, func(uintptr) uintptr {
			awaitWaiter(&semaphore.value)
			return uintptr(SemPost(&semaphore))
		}, 0)
		SemWait(&semaphore)
		Join(id, nil)
	}
	for range 10 {
		synctest.Test(t, func(*testing.T) { handOver() })
		handOver()
	}
}

func awaitWaiter(key *uint32) {
	for queueOf(key).length.Load() == 0 {
		runtime.Gosched()
	}
}

func TestLocksAreSharedWithOtherBubbles(t *testing.T) {
	var mutex Mutex
	var lock RWLock
	MutexLock(&mutex)
	isHeld := make(chan struct{})
	go func() {
		WriteLock(&lock)
		close(isHeld)
		awaitWaiter(&mutex.state)
		MutexUnlock(&mutex)
		awaitWaiter(&lock.state)
		RWUnlock(&lock)
	}()
	<-isHeld
	synctest.Test(t, func(*testing.T) {
		MutexLock(&mutex)
		ReadLock(&lock)
	})
}

func TestThreadsAreJoinedAfterTheirBubble(t *testing.T) {
	var id uint64
	synctest.Test(t, func(*testing.T) {
		Create(&id, nil, func(uintptr) uintptr { time.Sleep(time.Hour); return 7 }, 0)
		time.Sleep(2 * time.Hour)
	})
	var result uintptr
	if Cancel(id) != 0 || Join(id, &result) != 0 || result != 7 {
		t.Errorf("the thread returned %d", result)
	}
}
