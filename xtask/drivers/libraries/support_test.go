package user

import (
	"fmt"
	"math/rand"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"testing"
)

func expect[T comparable](t *testing.T, got, want T) {
	if got != want {
		t.Helper()
		t.Fatalf("got %.200s, want %.200s", fmt.Sprint(got), fmt.Sprint(want))
	}
}

func together(t *testing.T, work func(t *testing.T, number int)) {
	for number := range 8 {
		t.Run(strconv.Itoa(number), func(t *testing.T) {
			t.Parallel()
			work(t, number)
		})
	}
}

func sample(seed, size int) (text []byte) {
	for random := rand.New(rand.NewSource(int64(seed))); len(text) < size; {
		text = fmt.Appendf(text, "word%d ", random.Intn(500))
	}
	return text
}

func residentBytes() int {
	debug.FreeOSMemory()
	status, _ := os.ReadFile("/proc/self/statm")
	var size, pages int
	if _, err := fmt.Sscan(string(status), &size, &pages); err != nil {
		panic(err)
	}
	return pages * os.Getpagesize()
}

func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// staysFlat fails if a round leaks 30 bytes.
func staysFlat(t *testing.T, round func(number int)) {
	const warmUp, rounds = 20_000, 100_000
	for number := range warmUp {
		round(number)
	}
	before := residentBytes()
	for number := range rounds {
		round(number)
	}
	growth := residentBytes() - before
	t.Logf("%d rounds added %d KB", rounds, growth>>10)
	expect(t, growth < 30*rounds, true)
}
