package support

import (
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"testing"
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
	const warmUp, rounds = 20_000, 100_000
	for number := range warmUp {
		round(number)
	}
	before := ResidentBytes()
	for number := range rounds {
		round(number)
	}
	growth := ResidentBytes() - before
	// What the rounds work on must not be collected before it is measured.
	runtime.KeepAlive(round)
	t.Logf("%d rounds added %d KB", rounds, growth>>10)
	Expect(t, growth < 50*rounds, true)
}
