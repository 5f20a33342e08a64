package libc

// Giving the memory of free small blocks back to the system.

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// idleBudget is how much free memory stays without question.
	idleBudget = 32 << 20
	// Sweeping blocks up to this size costs as much as using them, which a heap that comes back is spared.
	tinyBlock = 128
	// A shorter run is not worth a system call, unless the program asks.
	minDiscardedRun = 16 << 10
)

// usage is what the heap knows of its small blocks, in bytes. It changes a batch at a time.
type usage struct {
	lent uintptr // in use or in a cache
	idle uintptr // free, and probably still in memory

	lentAfterTrim, idleAfterTrim uintptr
	trimmed, regrew              bool
}

func (u *usage) lend(bytes uintptr) {
	u.regrew = u.regrew || u.trimmed && bytes > u.idle
	u.lent, u.idle = u.lent+bytes, u.idle-min(bytes, u.idle)
	u.idleAfterTrim = min(u.idleAfterTrim, u.idle)
}

func (u *usage) takeBack(bytes uintptr) { u.lent, u.idle = u.lent-bytes, u.idle+bytes }

// isTrimDue spaces trims so that the frees between them pay for their sweeps.
func (u *usage) isTrimDue(freedClass uint) bool {
	if u.idle < idleBudget || u.regrew && classSize(freedClass) <= tinyBlock {
		return false
	}
	share := u.lent / 4
	if u.regrew {
		// This may be a collector, which frees half of its heap only to fill it again.
		share = u.lent * 2
	}
	// Blocks that are freed out of order leave whole pages only near the end.
	return u.idle-u.idleAfterTrim >= max(idleBudget, share) || u.lent < u.lentAfterTrim/2
}

// trim reports whether it gave anything back. It spares the caches, so a block that was just freed
// keeps its contents.
func (h *blockHeap) trim(minRun uintptr) (released bool) {
	h.sweep()
	released = len(h.empty) > 0
	h.unmapEmpty(len(h.empty))
	h.idle = 0
	for _, first := range h.runs {
		for run := first; run != 0; run = *(*uintptr)(pointerTo(run)) {
			const link = 8
			size, discarded := uintptr(headerOf(pointerTo(run)).size()), uintptr(0)
			if size >= minRun {
				discarded = discardWithin(run+link, size-headerSize-link)
			}
			h.idle, released = h.idle+size-discarded, released || discarded > 0
		}
	}
	h.lentAfterTrim, h.idleAfterTrim, h.trimmed = h.lent, h.idle, true
	return released
}

func (h *blockHeap) unmapEmpty(count int) {
	left := max(len(h.empty)-count, 0)
	for _, region := range h.empty[left:] {
		unmapPages(pointerTo(region), regionSize)
		h.idle -= min(regionSize, h.idle)
	}
	h.empty, h.idleAfterTrim = h.empty[:left], min(h.idleAfterTrim, h.idle)
}

// discardWithin discards the whole pages of a range, and returns their size.
func discardWithin(start, size uintptr) uintptr {
	mask := uintptr(os.Getpagesize()) - 1
	first, end := (start+mask)&^mask, (start+size)&^mask
	if first >= end {
		return 0
	}
	discardPages(first, end-first)
	return end - first
}

// Trim gives all free memory back to the system, and returns 1 if there was any.
func Trim(uint64) int32 {
	heap.Lock()
	released := heap.keptBytes > 0
	heap.dropKeptTo(0)
	heap.emptyOwnCache()
	released = heap.trim(pageSize) || released
	heap.Unlock()
	return BoolToInt(started && trimGoHeap() || released)
}

// trimGoHeap collects only a heap that is large enough to matter.
func trimGoHeap() (released bool) {
	held := func() uint64 {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		metrics.Read(samples)
		return samples[0].Value.Uint64() - samples[1].Value.Uint64()
	}
	before := held()
	if before < idleBudget/2 {
		return false
	}
	debug.FreeOSMemory()
	return held() < before
}
