package libc

// The heap behind the allocator's caches.
//
// Small blocks are cut from regions, and come back in batches that keep their
// class. Before the heap grows while much of it lies in such batches, a sweep
// joins neighbouring free blocks into runs, which can be cut for any class.
// Each large block is a mapping of its own, and a few are kept for reuse.

import (
	"slices"
	"sync"
	"unsafe"
)

const (
	regionSize = 1 << 20
	// A region's blocks start after its first word, and its last word stays zero.
	regionRoom = regionSize - 2*headerSize
	// cutBytes is how much is cut into blocks at a time.
	cutBytes = 8 << 10
	// runClass marks a run, whose header holds its size and whose first word links to the next.
	runClass = 0xfe

	keptClasses = linearClasses + 4*15 // up to 32 MiB
	// Free large blocks are kept up to the first limit, and to the second while the heap grows.
	keptBudget, keptBudgetWhileGrowing = 64 << 20, 4 << 20
)

// markedBatch has the state that its blocks had in use, or most of them.
type markedBatch struct {
	freeList
	state byte
}

type blockHeap struct {
	sync.Mutex
	batches    [smallClasses][]markedBatch
	batchBytes uintptr
	runs       [smallClasses]uintptr // by the largest class that fits
	next, end  uintptr               // the untouched part of the newest region
	regions    []uintptr
	empty      []uintptr // regions without a block
	kept       [keptClasses]freeList
	keptBytes  uintptr
}

var heap blockHeap

func (h *blockHeap) give(batch freeList, class uint, state byte) {
	if batch.first != 0 {
		h.Lock()
		h.batches[class] = append(h.batches[class], markedBatch{batch, state})
		h.batchBytes += batch.bytes
		h.Unlock()
	}
}

// take returns some free blocks, or none if memory has run out.
func (h *blockHeap) take(class uint, state byte) (batch freeList, isZero bool) {
	h.Lock()
	defer h.Unlock()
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
	for end := start + taken; end > start; end -= size {
		l.push(pointerTo(end-size+headerSize), class)
	}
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
	region := uintptr(mapPages(regionSize))
	if region != 0 {
		h.addRun(h.next, h.end-h.next)
		h.regions = append(h.regions, region)
		h.next, h.end = region+headerSize, region+headerSize+regionRoom
	}
	return region != 0
}

// sweepIfWorthwhile visits every block, so it waits until a fixed share of them is free.
func (h *blockHeap) sweepIfWorthwhile() bool {
	if h.batchBytes < max(uintptr(len(h.regions))*regionSize/6, regionSize/2) {
		return false
	}
	// The few blocks of a cache could be scattered over every region.
	processor, pinned := pinCache()
	own := blockCaches[processor]
	blockCaches[processor] = blockCache{}
	unpinCache(pinned)
	for class := range uint(smallClasses) {
		own.current[class].disown(class)
		own.spare[class].disown(class)
		own.foreign[class].disown(class)
		for _, batch := range h.batches[class] {
			batch.disown(class)
		}
		h.batches[class] = h.batches[class][:0]
	}
	h.addRun(h.next, h.end-h.next)
	h.batchBytes, h.runs, h.next, h.end = 0, [smallClasses]uintptr{}, 0, 0
	h.regions = slices.DeleteFunc(h.regions, h.sweepRegion)
	return true
}

func (l *freeList) disown(class uint) {
	for l.first != 0 {
		*headerOf(l.pop(class)) = newHeader(0, class, unowned)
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
			free = at + size
		}
		at += size
	}
	if free == start {
		h.empty = append(h.empty, region)
		return true
	}
	h.addRun(free, end-free)
	return false
}

// mappingSize leaves room to align the block that follows the header.
func mappingSize(class uint) uintptr { return classSize(class) + pageSize }

func remapLarge(block unsafe.Pointer, class, wanted uint) unsafe.Pointer {
	if mapping := remapPages(unsafe.Add(block, -blockAlign), mappingSize(class), mappingSize(wanted)); mapping != nil {
		return unsafe.Add(mapping, blockAlign)
	}
	return nil
}

func unmapLarge(block unsafe.Pointer, class uint) {
	unmapPages(unsafe.Add(block, -blockAlign), mappingSize(class))
}

func allocateLarge(size uint64, class uint) unsafe.Pointer {
	block := heap.takeKept(&class)
	if block != nil {
		clear(bytesAt(block, int(size)))
	} else if mapping := mapPages(mappingSize(class)); mapping != nil {
		block = unsafe.Add(mapping, blockAlign)
	} else {
		return outOfMemory()
	}
	*headerOf(block) = newHeader(size, class, inUse)
	return block
}

// takeKept returns a block of up to twice the class's size, and leaves its real
// class there. If there is none, it gives back idle memory to make up for a new one.
func (h *blockHeap) takeKept(class *uint) unsafe.Pointer {
	h.Lock()
	defer h.Unlock()
	for found := *class; found < min(*class+5, keptClasses); found++ {
		if h.kept[found].first != 0 {
			*class = found
			h.keptBytes -= classSize(found)
			return h.kept[found].pop(found)
		}
	}
	h.dropKept(classSize(*class))
	h.sweepIfWorthwhile()
	left := max(len(h.empty)-int(classSize(*class)/regionSize)-1, 0)
	for _, region := range h.empty[left:] {
		unmapPages(pointerTo(region), regionSize)
	}
	h.empty = h.empty[:left]
	return nil
}

// dropKept unmaps about as many bytes as the heap is going to map.
func (h *blockHeap) dropKept(bytes uintptr) {
	goal := max(h.keptBytes-min(bytes, h.keptBytes), keptBudgetWhileGrowing)
	for class := uint(smallClasses); h.keptBytes > goal; class++ {
		for h.kept[class].first != 0 && h.keptBytes > goal {
			unmapLarge(h.kept[class].pop(class), class)
			h.keptBytes -= classSize(class)
		}
	}
}

func releaseLarge(block unsafe.Pointer, class uint) {
	heap.Lock()
	keep := class < keptClasses && heap.keptBytes+classSize(class) <= keptBudget
	if keep {
		heap.kept[class].push(block, class)
		heap.keptBytes += classSize(class)
	}
	heap.Unlock()
	if !keep {
		unmapLarge(block, class)
	}
}
