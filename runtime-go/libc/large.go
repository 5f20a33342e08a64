package libc

// Large blocks. Each is a mapping of its own, and a few are kept for reuse.

import "unsafe"

const (
	keptClasses = linearClasses + 4*15 // up to 32 MiB
	// Free blocks are kept up to the first limit, and to the second while the heap grows.
	keptBudget, keptBudgetWhileGrowing = 64 << 20, 4 << 20
	// From sparseSize on, it pays to ask which pages of a kept block need no zeroing.
	sparseSize = 512 << 10
	// Larger blocks than maxHugeBlock are often tables of which little is touched.
	minHugeBlock, maxHugeBlock = 4 << 20, 256 << 20
)

// mappingSize leaves room to align the block that follows the header.
func mappingSize(class uint) uintptr { return classSize(class) + pageSize }

func remapLarge(block unsafe.Pointer, class, wanted uint) unsafe.Pointer {
	// The old address may be another goroutine's as soon as the block has moved.
	largeBlocks.Delete(uintptr(block))
	moved := blockIn(remapPages(unsafe.Add(block, -blockAlign), mappingSize(class), mappingSize(wanted)), wanted)
	if moved == nil {
		largeBlocks.Store(uintptr(block), nil)
	}
	return moved
}

func unmapLarge(block unsafe.Pointer, class uint) {
	largeBlocks.Delete(uintptr(block))
	unmapPages(unsafe.Add(block, -blockAlign), mappingSize(class))
}

func allocateLarge(size uint64, class uint) unsafe.Pointer {
	block := heap.takeKept(&class)
	if block != nil {
		dirty := uintptr(size)
		if size >= sparseSize {
			dirty = max(discardUntouched(unsafe.Add(block, -blockAlign), dirty+blockAlign), blockAlign) - blockAlign
		}
		clear(bytesAt(block, int(dirty)))
	} else if block = blockIn(mapPages(mappingSize(class)), class); block == nil {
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
	defer h.noteReuse()
	h.unkeptBytes = 0
	for found := *class; found < min(*class+5, keptClasses); found++ {
		if h.kept[found].first != 0 {
			*class = found
			h.keptBytes -= classSize(found)
			return h.kept[found].pop(found)
		}
	}
	h.dropKept(classSize(*class))
	h.sweepIfWorthwhile()
	h.unmapEmpty(int(classSize(*class)/regionSize) + 1)
	return nil
}

// dropKept unmaps about as many bytes as the heap is going to map.
func (h *blockHeap) dropKept(bytes uintptr) {
	h.dropKeptTo(max(h.keptBytes-min(bytes, h.keptBytes), keptBudgetWhileGrowing))
}

func (h *blockHeap) dropKeptTo(goal uintptr) {
	for class := uint(smallClasses); h.keptBytes > goal; class++ {
		for h.kept[class].first != 0 && h.keptBytes > goal {
			unmapLarge(h.kept[class].pop(class), class)
			h.keptBytes -= classSize(class)
		}
	}
}

func releaseLarge(block unsafe.Pointer, class uint) {
	heap.Lock()
	keep := class < keptClasses && heap.keptBytes+classSize(class) <= keptBudget && heap.unkeptBytes < idleBudget
	if keep {
		heap.kept[class].push(block, class)
		heap.keptBytes += classSize(class)
		heap.scheduleScavenge()
	} else if class < keptClasses {
		// So much is freed in a row that a burst must have ended.
		if heap.unkeptBytes += classSize(class); heap.unkeptBytes >= idleBudget {
			heap.dropKeptTo(keptBudgetWhileGrowing)
		}
	}
	heap.Unlock()
	if !keep {
		unmapLarge(block, class)
	}
}

// blockIn returns the block of a new or resized mapping. Writing its header first keeps the start in
// small pages, in case no more is used.
func blockIn(mapping unsafe.Pointer, class uint) unsafe.Pointer {
	if mapping == nil {
		return nil
	}
	block := unsafe.Add(mapping, blockAlign)
	*headerOf(block) = newHeader(0, class, inUse)
	largeBlocks.Store(uintptr(block), nil)
	if size := classSize(class); size >= minHugeBlock && size <= maxHugeBlock {
		adviseHugePages(mapping, mappingSize(class))
	}
	return block
}
