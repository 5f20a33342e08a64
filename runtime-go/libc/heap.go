package libc

// The heap behind the allocator's caches.
//
// Small blocks are cut from regions, and come back in batches that keep their
// class. Before the heap grows while much of it lies in such batches, a sweep
// joins neighbouring free blocks into runs, which can be cut for any class.

import (
	"runtime"
	"slices"
	"sync"
)

const (
	regionSize = 1 << 20
	// A region's blocks start after its first word, and its last word stays zero.
	regionRoom = regionSize - 2*headerSize
	// cutBytes is how much is cut into blocks at a time.
	cutBytes = 8 << 10
	// runClass marks a run, whose header holds its size and whose first word links to the next.
	runClass = 0xfe

	// After smallRegions, regions are cut from reserves of huge pages.
	smallRegions, reserveSize, hugePageSize = 2, 32 << 20, 2 << 20
)

// markedBatch has the state that its blocks had in use, or most of them.
type markedBatch struct {
	freeList
	state byte
}

type blockHeap struct {
	sync.Mutex
	batches             [smallClasses][]markedBatch
	batchBytes          uintptr
	runs                [smallClasses]uintptr // by the largest class that fits
	next, end           uintptr               // the untouched part of the newest region
	reserve, reserveEnd uintptr
	regions             []uintptr
	empty               []uintptr // regions without a block
	kept                [keptClasses]freeList
	keptBytes           uintptr
	unkeptBytes         uintptr // what did not fit among the kept since a large block was last asked for
	usage
	scavenger
}

var heap blockHeap

func (h *blockHeap) give(batch freeList, class uint, state byte) {
	if batch.first != 0 {
		h.Lock()
		h.batches[class] = append(h.batches[class], markedBatch{batch, state})
		h.batchBytes += batch.bytes
		if h.takeBack(batch.bytes); h.isTrimDue(class) {
			h.trim(minDiscardedRun)
		}
		h.scheduleScavenge()
		h.Unlock()
	}
}

// take returns some free blocks, or none if memory has run out.
func (h *blockHeap) take(class uint, state byte) (batch freeList, isZero bool) {
	h.Lock()
	defer h.Unlock()
	batch, isZero = h.findBatch(class, state)
	h.lend(batch.bytes)
	h.noteReuse()
	return batch, isZero
}

func (h *blockHeap) findBatch(class uint, state byte) (batch freeList, isZero bool) {
	// The newest few batches wait for their own processor.
	const reserved = 8
	batches := h.batches[class]
	for i, last := len(batches)-1, len(batches)-1; i >= 0; i-- {
		if batches[i].state == state || i == last-reserved {
			batch = batches[i].freeList
			h.batches[class] = slices.Delete(batches, i, i+1)
			h.batchBytes -= batch.bytes
			return batch, false
		}
	}
	for {
		if batch = h.cutRuns(class); batch.first != 0 {
			return batch, false
		}
		if h.next += batch.cut(h.next, h.end-h.next, class); batch.first != 0 {
			return batch, true
		}
		if !h.sweepIfWorthwhile() && !h.addRegion() {
			return batch, false
		}
	}
}

// cut adds blocks from the room bytes at start, in the order of their
// addresses, and returns how many bytes they took.
func (l *freeList) cut(start, room uintptr, class uint) uintptr {
	size := classSize(class)
	taken := min(room, max(cutBytes, size)) / size * size
	first := l.first
	for end := start + taken; end > start; end -= size {
		block := end - size + headerSize
		*headerOf(pointerTo(block)), first = newHeader(uint64(first), class, listed), block
	}
	l.first, l.bytes = first, l.bytes+taken
	return taken
}

// cutRuns uses the smallest runs first.
func (h *blockHeap) cutRuns(class uint) (batch freeList) {
	for bin := class; bin < smallClasses && batch.bytes < cutBytes/2; {
		if h.runs[bin] == 0 {
			bin++
			continue
		}
		run := pointerTo(h.runs[bin])
		h.runs[bin] = *(*uintptr)(run)
		start, size := uintptr(run)-headerSize, uintptr(headerOf(run).size())
		taken := batch.cut(start, size, class)
		h.addRun(start+taken, size-taken)
	}
	return batch
}

func (h *blockHeap) addRun(start, size uintptr) {
	if size == 0 {
		return
	}
	run := pointerTo(start + headerSize)
	*headerOf(run) = newHeader(uint64(size), runClass, unowned)
	bin := min(classOf(uint64(size))-1, smallClasses-1)
	*(*uintptr)(run), h.runs[bin] = h.runs[bin], uintptr(run)
}

func (h *blockHeap) addRegion() bool {
	if last := len(h.empty) - 1; last >= 0 {
		h.addRun(h.empty[last]+headerSize, regionRoom)
		h.regions, h.empty = append(h.regions, h.empty[last]), h.empty[:last]
		return true
	}
	h.dropKept(regionSize)
	region := h.mapRegion()
	if region != 0 {
		h.addRun(h.next, h.end-h.next)
		h.regions = append(h.regions, region)
		h.next, h.end = region+headerSize, region+headerSize+regionRoom
	}
	return region != 0
}

// mapRegion returns untouched memory, or 0.
func (h *blockHeap) mapRegion() uintptr {
	// Only Linux is known to unmap a part of a mapping.
	if h.reserve == h.reserveEnd && len(h.regions) >= smallRegions && runtime.GOOS == "linux" {
		if mapping := mapPages(reserveSize + hugePageSize); mapping != nil {
			adviseHugePages(mapping, reserveSize+hugePageSize)
			h.reserve = (uintptr(mapping) + hugePageSize - 1) &^ (hugePageSize - 1)
			h.reserveEnd = h.reserve + reserveSize
		}
	}
	if h.reserve == h.reserveEnd {
		return uintptr(mapPages(regionSize))
	}
	h.reserve += regionSize
	return h.reserve - regionSize
}

// sweepIfWorthwhile visits every block, so it waits until a fixed share of them is free.
func (h *blockHeap) sweepIfWorthwhile() bool {
	if h.batchBytes < max(uintptr(len(h.regions))*regionSize/6, regionSize/2) {
		return false
	}
	h.emptyOwnCache()
	h.sweep()
	return true
}

// emptyOwnCache goes before a sweep, since the few blocks of a cache could be scattered over every region.
func (h *blockHeap) emptyOwnCache() {
	processor, pinned := pinCache()
	own := blockCaches[processor]
	blockCaches[processor] = blockCache{}
	unpinCache(pinned)
	for class := range uint(smallClasses) {
		for _, list := range [...]freeList{own.current[class], own.spare[class], own.foreign[class]} {
			h.takeBack(list.bytes)
			list.disown(class)
		}
	}
}

func (h *blockHeap) sweep() {
	for class := range uint(smallClasses) {
		disownBatches(h.batches[class], class)
		h.batches[class] = h.batches[class][:0]
	}
	h.addRun(h.next, h.end-h.next)
	h.batchBytes, h.runs, h.next, h.end = 0, [smallClasses]uintptr{}, 0, 0
	h.regions = slices.DeleteFunc(h.regions, h.sweepRegion)
}

func (l *freeList) disown(class uint) {
	for l.first != 0 {
		*headerOf(l.pop(class)) = newHeader(0, class, unowned)
	}
}

// disownBatches follows several lists in turn, so that their cache misses overlap.
func disownBatches(batches []markedBatch, class uint) {
	const together = 16
	for group := range slices.Chunk(batches, together) {
		for left := len(group); left > 0; {
			left = 0
			for i := range group {
				if list := &group[i]; list.first != 0 {
					header := headerOf(pointerTo(list.first))
					list.first, *header = uintptr(header.size()), newHeader(0, class, unowned)
					left++
				}
			}
		}
	}
}

// sweepRegion reports whether the region is empty. Other threads go on writing
// the headers of their blocks, but never change the class or make one unowned.
func (h *blockHeap) sweepRegion(region uintptr) bool {
	start, end := region+headerSize, region+headerSize+regionRoom
	free := start
	for at := start; at < end; {
		header := *(*blockHeader)(pointerTo(at))
		size := classSize(header.class())
		if header.class() == runClass {
			size = uintptr(header.size())
		}
		if state := header.state(); size-1 >= end-at || !header.isInUse() && state != listed && state != unowned {
			fatal("malloc(): a block was written beyond its end")
		}
		if header.state() != unowned {
			h.addRun(free, at-free)
		}
		// Most neighbours are alike. Stepping over them by a known size lets their loads overlap.
		for at += size; header.class() != runClass && at+size <= end && header.isLike(*(*blockHeader)(pointerTo(at))); {
			at += size
		}
		if header.state() != unowned {
			free = at
		}
	}
	if free == start {
		h.empty = append(h.empty, region)
		return true
	}
	h.addRun(free, end-free)
	return false
}
