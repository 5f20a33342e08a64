package libc

// The allocator. Its memory comes from the operating system, so the collector
// neither scans nor frees it.
//
// Sizes are rounded up to a class, which the word before a block records. Each
// of Go's processors caches free small blocks by class, and trades them with
// the heap a batch at a time. A goroutine is pinned to its processor while it
// uses the cache, so it needs neither a lock nor an identity. A block that is
// freed elsewhere goes back to its processor: reusing it would leave two
// processors writing to one cache line.

import (
	"math/bits"
	"runtime"
	"unsafe"
)

const (
	blockAlign = 16
	headerSize = 8
	maxBlock   = 1 << 46

	// Classes step by blockAlign up to 1<<linearBits, then four to a doubling.
	linearBits    = 10
	linearClasses = 1 << linearBits / blockAlign
	maxLinearSize = 1<<linearBits - headerSize
	smallClasses  = linearClasses + 4*7 // up to 128 KiB

	// alignedClass marks a block inside another. Its size field is the offset.
	alignedClass = 0xff

	batchBytes    = 32 << 10
	maxProcessors = 1024
)

// The states of a block. One in use also has its processor's mark.
const inUse, markBits, listed, unowned = 0xa0, 0x1f, 0x5a, 0x3c

// blockHeader holds a state, a class, and a size or else the next block of a list.
type blockHeader uintptr

func headerOf(block unsafe.Pointer) *blockHeader {
	return (*blockHeader)(unsafe.Add(block, -headerSize))
}

func newHeader(size uint64, class uint, state byte) blockHeader {
	return blockHeader(size<<16 | uint64(class)<<8 | uint64(state))
}

func (h blockHeader) size() uint64  { return uint64(h >> 16) }
func (h blockHeader) class() uint   { return uint(h>>8) & 0xff }
func (h blockHeader) state() byte   { return byte(h) }
func (h blockHeader) isInUse() bool { return h.state()&^markBits == inUse }

// isLike reports whether two blocks have the same class and state.
func (h blockHeader) isLike(other blockHeader) bool { return uint16(h) == uint16(other) }

func (h *blockHeader) setSize(size uint64) { *h = newHeader(size, h.class(), h.state()) }

// classOf returns the smallest class that holds size bytes and a header. As in
// glibc, every block has room for 24 bytes.
func classOf(size uint64) uint {
	last := size + headerSize - 1
	if last < 1<<linearBits {
		return max(uint(last/blockAlign), 1)
	}
	power := uint(bits.Len64(last)) - 1
	return linearClasses + (power-linearBits)*4 + uint(last>>(power-2))&3
}

// classSize counts the header too.
func classSize(class uint) uintptr {
	if class < linearClasses {
		return uintptr(class+1) * blockAlign
	}
	class -= linearClasses
	return uintptr(5+class%4) << (class/4 + linearBits - 2)
}

// freeList links blocks of one class through their headers, which leaves their
// contents to programs that read a block just after they free it.
type freeList struct{ first, bytes uintptr }

func (l *freeList) push(block unsafe.Pointer, class uint) {
	*headerOf(block) = newHeader(uint64(l.first), class, listed)
	l.first = uintptr(block)
	l.bytes += classSize(class)
}

func (l *freeList) pop(class uint) unsafe.Pointer {
	block := pointerTo(l.first)
	l.first = uintptr(headerOf(block).size())
	l.bytes -= classSize(class)
	return block
}

// blockCache has two lists for each class, so that a program that hovers around
// a full batch does not go to the heap each time, and one for others' blocks.
type blockCache struct {
	_ [128]byte // every processor reads the first cache's start, to check it for nil

	current, spare, foreign [smallClasses]freeList
}

// The caches are off Go's heap, since the race detector does not know what pinning ensures.
var blockCaches = (*[maxProcessors]blockCache)(mapPages(unsafe.Sizeof([maxProcessors]blockCache{})))

//go:linkname pinProcessor runtime.procPin
func pinProcessor() int

//go:linkname unpinProcessor runtime.procUnpin
func unpinProcessor()

// pinCache returns the number of the caller's cache. The caller must not block
// until unpinCache, which needs pinned because a signal may end singleThreaded.
func pinCache() (number uint, pinned bool) {
	if singleThreaded {
		return 0, false
	}
	return pinProcessorWithCache(), true
}

func pinProcessorWithCache() uint {
	for {
		if number := uint(pinProcessor()); number < maxProcessors {
			return number
		}
		unpinProcessor()
		runtime.Gosched()
	}
}

func stateOn(processor uint) byte { return inUse | byte(processor)&markBits }

func unpinCache(pinned bool) {
	if pinned {
		unpinProcessor()
	}
}

// Malloc returns size zeroed bytes aligned to 16, or nil.
func Malloc(size uint64) unsafe.Pointer {
	if size > maxLinearSize || !singleThreaded {
		return allocate(size)
	}
	class := classOf(size)
	list := &blockCaches[0].current[class]
	if list.first == 0 {
		return allocate(size)
	}
	block := list.pop(class)
	*headerOf(block) = newHeader(size, class, stateOn(0))
	clearBlock(block, class, size)
	return block
}

// clearBlock spares the commonest classes a call.
func clearBlock(block unsafe.Pointer, class uint, size uint64) {
	switch class {
	case 1:
		*(*[3]uint64)(block) = [3]uint64{}
	case 2:
		*(*[5]uint64)(block) = [5]uint64{}
	case 3:
		*(*[7]uint64)(block) = [7]uint64{}
	case 4:
		*(*[9]uint64)(block) = [9]uint64{}
	default:
		clear(bytesAt(block, int(size)))
	}
}

// allocate is Malloc for any size and any thread.
func allocate(size uint64) unsafe.Pointer {
	if size > maxBlock {
		return outOfMemory()
	}
	class := classOf(size)
	if class >= smallClasses {
		return allocateLarge(size, class)
	}
	processor, pinned := pinCache()
	cache := &blockCaches[processor]
	list := &cache.current[class]
	if list.first == 0 {
		if cache.spare[class].first == 0 {
			unpinCache(pinned)
			return allocateFromHeap(size, class, stateOn(processor))
		}
		*list, cache.spare[class] = cache.spare[class], freeList{}
	}
	block := list.pop(class)
	unpinCache(pinned)
	*headerOf(block) = newHeader(size, class, stateOn(processor))
	clearBlock(block, class, size)
	return block
}

func allocateFromHeap(size uint64, class uint, state byte) unsafe.Pointer {
	batch, isZero := heap.take(class, state)
	if batch.first == 0 {
		return outOfMemory()
	}
	block := batch.pop(class)
	if batch.first != 0 {
		// Meanwhile the goroutine may have moved, or another may have filled the cache.
		processor, pinned := pinCache()
		if list := &blockCaches[processor].current[class]; list.first == 0 && stateOn(processor) == state {
			*list, batch = batch, freeList{}
		}
		unpinCache(pinned)
		heap.give(batch, class, state)
	}
	*headerOf(block) = newHeader(size, class, state)
	if !isZero {
		clear(bytesAt(block, int(size)))
	}
	return block
}

func outOfMemory() unsafe.Pointer {
	SetErrno(ENOMEM)
	return nil
}

// Free releases a block from Malloc or its relatives. It ignores nil.
func Free(block unsafe.Pointer) {
	if singleThreaded && block != nil && Lent.isEmpty() && LentStatic.isEmpty() {
		if header := *headerOf(block); header.state() == stateOn(0) && header.class() < linearClasses {
			if list := &blockCaches[0].current[header.class()]; list.bytes < batchBytes {
				list.push(block, header.class())
				return
			}
		}
	}
	deallocate(block)
}

// deallocate is Free for any block and any thread.
func deallocate(block unsafe.Pointer) {
	if block == nil || (Lent.mayHold(block) || LentStatic.mayHold(block)) && isLent(block) {
		return
	}
	header := *headerOf(block)
	switch class := header.class(); {
	case !header.isInUse():
		fatal("free(): invalid pointer or double free")
	case class < smallClasses:
		processor, pinned := pinCache()
		cache := &blockCaches[processor]
		list := &cache.current[class]
		var full freeList
		if header.state() != stateOn(processor) {
			if list = &cache.foreign[class]; list.bytes >= batchBytes {
				full, *list = *list, freeList{}
			}
		} else if list.bytes >= batchBytes {
			full, cache.spare[class], *list = cache.spare[class], *list, freeList{}
		}
		list.push(block, class)
		unpinCache(pinned)
		if full.first != 0 {
			heap.give(full, class, header.state())
		}
	case class == alignedClass:
		*headerOf(block) = 0
		Free(unsafe.Add(block, -int(header.size())))
	default:
		releaseLarge(block, class)
	}
}

// Calloc allocates count elements of size bytes.
func Calloc(count, size uint64) unsafe.Pointer { return Malloc(saturatedProduct(count, size)) }

// Reallocarray resizes a block to count elements of size bytes.
func Reallocarray(block unsafe.Pointer, count, size uint64) unsafe.Pointer {
	return Realloc(block, saturatedProduct(count, size))
}

func saturatedProduct(a, b uint64) uint64 {
	if high, low := bits.Mul64(a, b); high == 0 {
		return low
	}
	return 1<<64 - 1
}

// Realloc resizes a block and zeroes its new bytes. Size 0 frees it.
func Realloc(block unsafe.Pointer, size uint64) unsafe.Pointer {
	switch {
	case block == nil:
		return Malloc(size)
	case size == 0:
		Free(block)
		return nil
	case size > maxBlock:
		return outOfMemory()
	case (Lent.mayHold(block) || LentStatic.mayHold(block)) && isLent(block):
		return moveLent(block, size)
	case !headerOf(block).isInUse():
		fatal("realloc(): invalid pointer")
	}
	oldSize, oldClass, class := UsableSize(block), headerOf(block).class(), classOf(size)
	if oldClass != alignedClass {
		if resized := resizeInPlace(block, oldClass, &class); resized != nil {
			// Pages that a mapping gains are zero already.
			if dirtyEnd := min(size, uint64(mappingSize(oldClass)-blockAlign)); dirtyEnd > oldSize {
				clear(bytesAt(resized, int(dirtyEnd))[oldSize:])
			}
			if class == oldClass && oldSize >= size+sparseSize {
				discardWithin(uintptr(resized)+uintptr(size), uintptr(oldSize-size))
			}
			*headerOf(resized) = newHeader(size, class, headerOf(resized).state())
			return resized
		}
	}
	// A block that grows by small steps is likely to go on doing so.
	roomy := size
	if size > oldSize && size < 1<<linearBits {
		roomy = max(size, oldSize+oldSize/2)
	}
	moved := Malloc(roomy)
	if moved != nil {
		headerOf(moved).setSize(size)
		copy(bytesAt(moved, int(size)), bytesAt(block, int(oldSize)))
		Free(block)
	}
	return moved
}

// resizeInPlace gives a block at least the wanted class without copying it, or
// returns nil. It leaves the block's real class in wanted.
func resizeInPlace(block unsafe.Pointer, class uint, wanted *uint) unsafe.Pointer {
	if *wanted <= class && classSize(class) <= 2*classSize(*wanted) {
		*wanted = class
		return block
	}
	if min(class, *wanted) >= smallClasses {
		return remapLarge(block, class, *wanted)
	}
	return nil
}

// UsableSize returns the size that a block was allocated with, or 0 for nil.
func UsableSize(block unsafe.Pointer) uint64 {
	if block == nil {
		return 0
	}
	header := *headerOf(block)
	if header.class() == alignedClass {
		return UsableSize(unsafe.Add(block, -int(header.size()))) - header.size()
	}
	return header.size()
}

// AlignedAlloc allocates at a multiple of align, which it rounds up to a power of two.
func AlignedAlloc(align, size uint64) unsafe.Pointer {
	if align <= blockAlign {
		return Malloc(size)
	}
	if align > maxBlock || size > maxBlock {
		return outOfMemory()
	}
	align = 1 << bits.Len64(align-1)
	outer := Malloc(size + align)
	if outer == nil {
		return nil
	}
	offset := -uint64(uintptr(outer)) & (align - 1)
	headerOf(outer).setSize(offset + size)
	if offset == 0 {
		return outer
	}
	block := unsafe.Add(outer, offset)
	*headerOf(block) = newHeader(offset, alignedClass, inUse)
	return block
}

// PosixMemalign stores an aligned block in result, or returns an error number.
func PosixMemalign(result *unsafe.Pointer, align, size uint64) int32 {
	if align < 8 || align&(align-1) != 0 {
		return EINVAL
	}
	block := AlignedAlloc(align, size)
	if block == nil {
		return ENOMEM
	}
	*result = block
	return 0
}

// Valloc allocates at the start of a page.
func Valloc(size uint64) unsafe.Pointer { return AlignedAlloc(pageSize, size) }

// mustAllocate serves storage that C cannot test for null, such as variables.
func mustAllocate(size, align uint64) unsafe.Pointer {
	block := AlignedAlloc(align, size)
	if block == nil {
		fatal("out of memory for a variable")
	}
	return block
}
