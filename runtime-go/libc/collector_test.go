package libc

import (
	"runtime/debug"
	"testing"
)

func TestOnlyAGrowingHeapIsCollectedLater(t *testing.T) {
	before := heapSize{live: 10 << 20, everAllocated: 50 << 20}
	expect(t, heapSize{19 << 20, 60 << 20}.grewSince(before), true)
	expect(t, heapSize{14 << 20, 60 << 20}.grewSince(before), false)
	expect(t, heapSize{9 << 20, 60 << 20}.grewSince(before), false)
	expect(t, collectorPercent(8<<20, false), 100)
	expect(t, collectorPercent(8<<20, true), 100*growthFactor)
	expect(t, collectorPercent(maxHeadroom/2, true), 200)
	expect(t, collectorPercent(1<<30, true), 100)
}

func TestTheHugeBlockIsFreedAgain(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	prepareHugeHeap(-1)
	expect(t, measureHeap().live < hugeHeap, true)
}
