package libc

// The pace of Go's collector in a program. Go lets garbage grow as large as the live heap, whereas C
// reuses freed memory at once. So a program that makes garbage is collected in time to keep its heap
// near the most that it has ever needed. One that only builds keeps Go's pace, since a collection finds
// little there. It gets no slower pace, because nothing shows when it will start to free.
// A library leaves all this to the Go program, and so does a program that is given GOGC or GOMEMLIMIT.

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	defaultPercent = 100
	// heapSlack leaves a small heap at Go's pace.
	heapSlack = 2 << 20
)

// heapSize is what a collection found.
type heapSize struct{ live, everAllocated uint64 }

func measureHeap() heapSize {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(samples)
	return heapSize{samples[0].Value.Uint64(), samples[1].Value.Uint64()}
}

func (h heapSize) hasMadeLittleGarbage() bool { return h.live > h.everAllocated/5*4 }

// collectorPercent returns the GOGC that lets the heap grow to one and a half times the most that was ever live.
func collectorPercent(now heapSize, mostLive uint64) int {
	if now.live == 0 || now.hasMadeLittleGarbage() {
		return defaultPercent
	}
	headroom := mostLive + mostLive/2 + heapSlack - now.live
	return int(min(headroom*100/now.live, defaultPercent))
}

type pacer struct {
	mostLive uint64
	percent  int
}

func paceCollector() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		runtime.SetFinalizer(&pacer{percent: defaultPercent}, (*pacer).collected)
	}
}

// collected runs after each collection, since nothing else points to the pacer.
func (p *pacer) collected() {
	now := measureHeap()
	p.mostLive = max(p.mostLive, now.live)
	if percent := collectorPercent(now, p.mostLive); percent != p.percent {
		debug.SetGCPercent(percent)
		p.percent = percent
	}
	runtime.SetFinalizer(p, (*pacer).collected)
}
