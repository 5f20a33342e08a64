package libc

// The pace of Go's collector in a program. C frees what it no longer needs at no cost to the rest,
// whereas Go marks a growing heap again each time it doubles, and finds little. So after a
// collection that most new objects survived, the next one comes later, and the heap gets huge pages.
// A library leaves all this to the Go program, and so does a program that is given GOGC or GOMEMLIMIT.

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// A heap that is growing may gain growthFactor times its size, up to maxHeadroom.
	growthFactor, maxHeadroom = 4, 96 << 20
	// A heap gets hugeHeap bytes of huge pages if it is seen to grow while below smallHeap.
	smallHeap, hugeHeap = 24 << 20, 128 << 20
)

// heapSize is what a collection found.
type heapSize struct{ live, everAllocated uint64 }

func measureHeap() heapSize {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(samples)
	return heapSize{samples[0].Value.Uint64(), samples[1].Value.Uint64()}
}

// grewSince reports whether over half of what was allocated meanwhile is still live.
func (now heapSize) grewSince(before heapSize) bool {
	return now.live > before.live && now.live-before.live > (now.everAllocated-before.everAllocated)/2
}

// collectorPercent returns the GOGC that gives the heap its headroom.
func collectorPercent(live uint64, growing bool) int {
	if !growing {
		return 100
	}
	return int(min(max(maxHeadroom*100/live, 100), growthFactor*100))
}

type pacer struct {
	last      heapSize
	percent   int
	askedHuge bool
}

func paceCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		runtime.SetFinalizer(&pacer{percent: 100}, (*pacer).collected)
	}
}

// collected runs after each collection, since nothing else points to the pacer.
func (p *pacer) collected() {
	now := measureHeap()
	growing := now.grewSince(p.last)
	if growing && now.live < smallHeap && !p.askedHuge {
		// On a busy machine a small heap seems to grow, since all that is allocated during a collection survives it.
		runtime.GC()
		now = measureHeap()
		growing = now.grewSince(p.last)
	}
	percent := collectorPercent(now.live, growing)
	if growing && now.live < smallHeap && !p.askedHuge {
		if p.askedHuge = true; hugePagesNeedAdvice() {
			prepareHugeHeap(percent)
			now, p.percent = measureHeap(), percent
		}
	}
	if percent != p.percent {
		debug.SetGCPercent(percent)
	}
	p.last, p.percent = now, percent
	runtime.SetFinalizer(p, (*pacer).collected)
}

// prepareHugeHeap leaves the collector at percent. Go takes no advice about its heap, so this allocates
// a block, advises the system about that and frees it. Its pages cost nothing until they are reused.
func prepareHugeHeap(percent int) {
	// The program runs on meanwhile, and on a busy machine for long. Only a limit then bounds its garbage.
	debug.SetMemoryLimit(hugeHeap + smallHeap)
	debug.SetGCPercent(-1)
	block := make([]byte, hugeHeap)
	adviseHugePages(Address(block), hugeHeap)
	runtime.KeepAlive(block)
	runtime.GC()
	debug.SetGCPercent(percent)
	debug.SetMemoryLimit(math.MaxInt64)
}
