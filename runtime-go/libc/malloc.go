package libc

// The allocator. Its memory comes from the operating system, so the collector
// neither scans nor frees it.
//
// Sizes are rounded up to a class, and each class has a list of free blocks.
// The word before a block holds its size and class while it is in use, and the
// next free block otherwise. Small blocks are cut from regions that belong to
// a shard; a shard that runs dry takes another's free list before it asks for
// more. Each large block is a mapping of its own, and a few are kept for reuse.

import (
	"math/bits"
	"sync"
	"unsafe"
)

const (
	blockAlign = 16
	headerSize = 8
	maxBlock   = 1 << 46
	regionSize = 1 << 20
	shardCount = 32

	// Classes step by blockAlign up to 1<<linearBits, then four to a doubling.
	linearBits    = 10
	linearClasses = 1 << linearBits / blockAlign
	smallClasses  = linearClasses + 4*7  // up to 128 KiB
	cachedClasses = linearClasses + 4*15 // up to 32 MiB
	cacheBudget   = 64 << 20

	// alignedClass marks a block inside another. Its size field is the offset.
	alignedClass = 0xff
	// inUse is a header's low byte. A link's low bits are zero.
	inUse = 0xa5
)

type blockHeader uintptr

func headerOf(block unsafe.Pointer) *blockHeader {
	return (*blockHeader)(unsafe.Add(block, -headerSize))
}

func newHeader(size uint64, class uint) blockHeader {
	return blockHeader(size<<16 | uint64(class)<<8 | inUse)
}

func (h blockHeader) size() uint64 { return uint64(h >> 16) }
func (h blockHeader) class() uint  { return uint(h>>8) & 0xff }

// classOf returns the smallest class that holds size bytes and a header.
func classOf(size uint64) uint {
	last := size + headerSize - 1
	if last < 1<<linearBits {
		return uint(last / blockAlign)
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

// freeList is the address of the first free block of a class, or 0.
type freeList uintptr

func (l *freeList) push(block unsafe.Pointer) {
	*headerOf(block) = blockHeader(*l)
	*l = freeList(uintptr(block))
}

func (l *freeList) pop() unsafe.Pointer {
	block := pointerTo(uintptr(*l))
	*l = freeList(*headerOf(block))
	return block
}

type heapShard struct {
	sync.Mutex
	next, end uintptr // the unused part of the current region
	free      [smallClasses]freeList
	_         [64]byte // keeps neighbours off each other's cache lines
}

var heapShards [shardCount]heapShard

var largeBlocks struct {
	sync.Mutex
	bytes uintptr
	free  [cachedClasses]freeList
}

// Malloc returns size zeroed bytes aligned to 16, or nil.
func Malloc(size uint64) unsafe.Pointer {
	if singleThreaded && size <= 1<<linearBits-headerSize {
		class := uint(size+headerSize-1) / blockAlign
		if list := &heapShards[0].free[class]; *list != 0 {
			block := list.pop()
			*headerOf(block) = newHeader(size, class)
			if class == 1 { // the commonest class, cleared without a call
				*(*[3]uint64)(block) = [3]uint64{}
			} else {
				clear(bytesAt(block, int(size)))
			}
			return block
		}
	}
	return allocate(size)
}

func allocate(size uint64) unsafe.Pointer {
	if size > maxBlock {
		return outOfMemory()
	}
	var block unsafe.Pointer
	var dirty bool
	class := classOf(size)
	switch {
	case class >= smallClasses:
		block, dirty = takeLarge(class)
	case singleThreaded:
		block, dirty = heapShards[0].take(class)
	default:
		shard := lockShard()
		block, dirty = shard.take(class)
		shard.Unlock()
	}
	if block == nil {
		return outOfMemory()
	}
	*headerOf(block) = newHeader(size, class)
	if dirty {
		clear(bytesAt(block, int(size)))
	}
	return block
}

func outOfMemory() unsafe.Pointer {
	SetErrno(ENOMEM)
	return nil
}

// lockShard locks the thread's shard, or the next idle one. A goroutine that
// is no C thread is told from others by the address of its stack.
func lockShard() *heapShard {
	var first uint32
	if thread := labelledThread(); thread != nil {
		first = thread.heap
	} else {
		first = uint32(uintptr(unsafe.Pointer(&first))>>13) * 0x9e3779b1 >> 24
	}
	for i := range uint32(shardCount) {
		if shard := &heapShards[(first+i)%shardCount]; shard.TryLock() {
			return shard
		}
	}
	shard := &heapShards[first%shardCount]
	shard.Lock()
	return shard
}

func (s *heapShard) take(class uint) (block unsafe.Pointer, dirty bool) {
	size := classSize(class)
	if s.free[class] == 0 && s.end-s.next < size {
		s.refill(class)
	}
	if s.free[class] != 0 {
		return s.free[class].pop(), true
	}
	if s.end-s.next < size {
		return nil, false
	}
	block = pointerTo(s.next + headerSize)
	s.next += size
	return block, false
}

// refill prefers blocks that other shards hold: without that, a thread that
// allocates what another frees would grow for ever.
func (s *heapShard) refill(class uint) {
	for i := range heapShards {
		if other := &heapShards[i]; other != s && other.TryLock() {
			s.free[class], other.free[class] = other.free[class], 0
			other.Unlock()
			if s.free[class] != 0 {
				return
			}
		}
	}
	if region := mapPages(regionSize); region != nil {
		s.next, s.end = uintptr(region)+blockAlign-headerSize, uintptr(region)+regionSize
	}
}

// mappingSize leaves room to align the block that follows the header.
func mappingSize(class uint) uintptr { return classSize(class) + pageSize }

func takeLarge(class uint) (block unsafe.Pointer, dirty bool) {
	if class < cachedClasses {
		largeBlocks.Lock()
		if largeBlocks.free[class] != 0 {
			block = largeBlocks.free[class].pop()
			largeBlocks.bytes -= classSize(class)
		}
		largeBlocks.Unlock()
		if block != nil {
			return block, true
		}
	}
	if mapping := mapPages(mappingSize(class)); mapping != nil {
		block = unsafe.Add(mapping, blockAlign)
	}
	return block, false
}

func releaseLarge(block unsafe.Pointer, class uint) {
	largeBlocks.Lock()
	keep := class < cachedClasses && largeBlocks.bytes+classSize(class) <= cacheBudget
	if keep {
		largeBlocks.free[class].push(block)
		largeBlocks.bytes += classSize(class)
	}
	largeBlocks.Unlock()
	if !keep {
		unmapPages(unsafe.Add(block, -blockAlign), mappingSize(class))
	}
}

// Free releases a block from Malloc or its relatives. It ignores nil.
func Free(block unsafe.Pointer) {
	if block == nil {
		return
	}
	header := *headerOf(block)
	switch class := header.class(); {
	case byte(header) != inUse:
		fatal("free(): invalid pointer or double free")
	case class < smallClasses && singleThreaded:
		heapShards[0].free[class].push(block)
	case class < smallClasses:
		shard := lockShard()
		shard.free[class].push(block)
		shard.Unlock()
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
	case byte(*headerOf(block)) != inUse:
		fatal("realloc(): invalid pointer")
	}
	oldSize, oldClass, class := UsableSize(block), headerOf(block).class(), classOf(size)
	if oldClass != alignedClass {
		if resized := resizeInPlace(block, oldClass, &class); resized != nil {
			// Pages that a mapping gains are zero already.
			if dirtyEnd := min(size, uint64(mappingSize(oldClass)-blockAlign)); dirtyEnd > oldSize {
				clear(bytesAt(resized, int(dirtyEnd))[oldSize:])
			}
			*headerOf(resized) = newHeader(size, class)
			return resized
		}
	}
	moved := Malloc(size)
	if moved != nil {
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
		if mapping := remapPages(unsafe.Add(block, -blockAlign), mappingSize(class), mappingSize(*wanted)); mapping != nil {
			return unsafe.Add(mapping, blockAlign)
		}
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
	*headerOf(outer) = newHeader(offset+size, headerOf(outer).class())
	if offset == 0 {
		return outer
	}
	block := unsafe.Add(outer, offset)
	*headerOf(block) = newHeader(offset, alignedClass)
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
