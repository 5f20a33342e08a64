package pthread

import (
	"sync"
	"testing"

	"cxgo-rs/runtime-go/libc"
)

// With -race this also shows that the detector sees the objects, which it does not by itself.
func TestObjectsInMallocMemoryGuardGosMemory(t *testing.T) {
	const rounds = 200
	lock, spin, semaphore := libc.Aligned(0, RWLock{}), libc.Aligned(0, int32(0)), libc.Aligned(0, Semaphore{value: 1})
	once := libc.Aligned(0, uint32(0))
	for name, guard := range map[string]struct{ enter, leave func() int32 }{
		"rwlock":    {func() int32 { return WriteLock(lock) }, func() int32 { return RWUnlock(lock) }},
		"spin lock": {func() int32 { return SpinLock(spin) }, func() int32 { return SpinUnlock(spin) }},
		"semaphore": {func() int32 { return SemWait(semaphore) }, func() int32 { return SemPost(semaphore) }},
	} {
		var group sync.WaitGroup
		step, count := 0, 0
		*once = 0
		for range 2 {
			group.Add(1)
			go func() {
				defer group.Done()
				Once(once, func() { step = 1 })
				for range rounds * step {
					guard.enter()
					count++
					guard.leave()
				}
			}()
		}
		if group.Wait(); count != 2*rounds {
			t.Errorf("%s: counted %d", name, count)
		}
	}
}
