package libc

// A trim must be quick and leave enough for the next burst, since the free that starts it may be
// in a loop. A library's host lives on long after the burst, so there a timer gives back the rest
// of the free memory, once that has lain unused for a whole period.

import "time"

const (
	scavengePeriod = 500 * time.Millisecond
	minScavenged   = 2 << 20
)

type scavenger struct {
	isScheduled bool
	// stuck is the idle memory that the last scavenge had to leave, since it shares pages with blocks in use.
	stuck uintptr
	// What was spare when the period began, and the least since.
	spareAtStart, leastSpare uintptr
}

func (h *blockHeap) spare() uintptr { return h.idle - min(h.stuck, h.idle) + h.keptBytes }

// isWorthScavenging compares the gain with the cost of a sweep.
func (h *blockHeap) isWorthScavenging() bool { return h.spare() >= max(minScavenged, h.lent/8) }

// hasLainUnused is false while the heap is filling up again, or is filled and emptied by a loop.
func (h *blockHeap) hasLainUnused() bool {
	return h.spare() >= h.spareAtStart && h.leastSpare >= h.spare()/2
}

func (h *blockHeap) noteReuse() {
	h.stuck, h.leastSpare = min(h.stuck, h.idle), min(h.leastSpare, h.spare())
}

func (h *blockHeap) scheduleScavenge() {
	if !started && !h.isScheduled && h.isWorthScavenging() {
		h.isScheduled, h.spareAtStart, h.leastSpare = true, h.spare(), h.spare()
		afterRealTime(scavengePeriod, h.endPeriod)
	}
}

func (h *blockHeap) endPeriod() {
	h.Lock()
	defer h.Unlock()
	if h.isWorthScavenging() && h.hasLainUnused() {
		h.scavenge()
	}
	h.isScheduled = false
	h.scheduleScavenge()
}

func (h *blockHeap) scavenge() {
	h.dropKeptTo(0)
	// Growing back after a pause is no sign of a loop, which would make later trims wait.
	trimmed := h.trimmed
	h.trim(pageSize)
	h.stuck, h.trimmed = h.idle, trimmed
	// Linux would otherwise fill the holes again, to make a huge page around each block that is left.
	for _, region := range h.regions {
		adviseSmallPages(pointerTo(region), regionSize)
	}
}
