package support

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

// ResidentBytes counts Go's heap, after a collection, and raw memory alike.
func ResidentBytes() int {
	debug.FreeOSMemory()
	status, _ := os.ReadFile("/proc/self/statm")
	var size, pages int
	if _, err := fmt.Sscan(string(status), &size, &pages); err != nil {
		panic(err)
	}
	return pages * os.Getpagesize()
}

func AllocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// StaysFlat fails if a round leaks 50 bytes.
func StaysFlat(t *testing.T, round func(number int)) {
	const warmUp, rounds, limit = 20_000, 100_000, 5_000_000
	for number := range warmUp {
		round(number)
	}
	before := ResidentBytes()
	for number := range rounds {
		round(number)
	}
	growth := ResidentBytes() - before
	// The last loans are released by a sweep that follows a collection, and freed by the next one.
	for tries := 0; growth >= limit && tries < 10; tries++ {
		time.Sleep(200 * time.Millisecond)
		growth = ResidentBytes() - before
	}
	// What the rounds work on must not be collected before it is measured.
	runtime.KeepAlive(round)
	t.Logf("%d rounds added %d KB", rounds, growth>>10)
	Expect(t, growth < limit, true)
}
