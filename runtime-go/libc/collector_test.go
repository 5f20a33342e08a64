package libc

import "testing"

func TestOnlyAHeapWithGarbageIsCollectedSooner(t *testing.T) {
	const megabyte = 1 << 20
	for _, c := range []struct {
		name                          string
		live, everAllocated, mostLive uint64
		percent                       int
	}{
		{"only building", 100, 110, 100, 100},
		{"at its peak", 100, 500, 100, 52},
		{"below its peak", 80, 500, 100, 90},
		{"far below its peak", 10, 500, 100, 100},
		{"small", 4, 500, 4, 100},
		{"empty", 0, 500, 4, 100},
	} {
		if got := collectorPercent(heapSize{c.live * megabyte, c.everAllocated * megabyte}, c.mostLive*megabyte); got != c.percent {
			t.Errorf("a heap that is %s has GOGC=%d, want %d", c.name, got, c.percent)
		}
	}
}
