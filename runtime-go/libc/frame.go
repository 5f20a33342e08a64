package libc

// Frames hold the locals that must live off-heap. Each thread has a stack of
// chunks from which its frames cut their storage. Large objects, and all
// objects of a goroutine whose identity is unknown, come from Malloc instead.

import (
	"slices"
	"unsafe"
)

const (
	chunkSize      = 64 << 10
	chunkRoom      = chunkSize - blockAlign // the rest links to the next chunk
	maxStackObject = chunkSize / 4
)

// frameStack is a list of chunks, each aligned to its size. It starts with its
// top at chunkRoom, as if a chunk at address 0 were full.
type frameStack struct{ top, first uintptr }

func (s *frameStack) limit() uintptr { return s.top&^(chunkSize-1) + chunkRoom }

// noStack stays full, and serves the goroutines that are no C thread.
var noStack = frameStack{top: chunkRoom}

// Frame is the off-heap storage of one call. Four words fit in registers.
type Frame struct {
	stack     *frameStack
	top       uintptr        // the stack's at entry
	blocks    uintptr        // a list of Malloc blocks, linked by their first word
	arguments *keptArguments // what off-heap VaLists read
}

type keptArguments struct {
	values []any
	next   *keptArguments
}

// EnterFrame starts a frame, which the same call must Leave.
func EnterFrame() Frame {
	stack := &mainThread.stack
	if !singleThreaded {
		stack = threadStack()
	}
	return Frame{stack: stack, top: stack.top}
}

func threadStack() *frameStack {
	if thread := labelledThread(); thread != nil {
		return &thread.stack
	}
	return &noStack
}

// Leave releases the frame's storage.
func (f *Frame) Leave() {
	// The test keeps goroutines from writing to noStack, which they share.
	if f.stack.top != f.top {
		f.stack.top = f.top
	}
	if f.blocks != 0 {
		f.freeBlocks()
	}
}

// freeBlocks takes the frame's address, which keeps its arguments alive until Leave.
//
//go:noinline
func (f *Frame) freeBlocks() {
	for f.blocks != 0 {
		block := pointerTo(f.blocks)
		f.blocks = *(*uintptr)(block)
		Free(block)
	}
}

// Local returns a zeroed variable in the frame, aligned to 16.
func Local[T any](frame *Frame) *T {
	var value *T
	stack, size := frame.stack, roundedSize(unsafe.Sizeof(*value))
	if start := stack.top; size <= maxStackObject && start+size <= stack.limit() {
		stack.top += size
		clear(bytesAt(pointerTo(start), int(size)))
		return (*T)(pointerTo(start))
	}
	return (*T)(frame.Alloc(uint64(size), blockAlign))
}

// roundedSize gives even an empty object an address of its own.
func roundedSize(size uintptr) uintptr { return (max(size, 1) + blockAlign - 1) &^ (blockAlign - 1) }

// Alloc returns size zeroed bytes in the frame, aligned to at least 16. align
// is a power of two.
func (f *Frame) Alloc(size, align uint64) unsafe.Pointer {
	stack := f.stack
	if stack == &noStack || size > maxStackObject || align > maxStackObject {
		return f.allocBlock(size, max(align, blockAlign))
	}
	rounded := roundedSize(uintptr(size))
	mask := uintptr(max(align, 1)) - 1
	start := (stack.top + mask) &^ mask
	if start+rounded > stack.limit() {
		stack.nextChunk()
		if f.top == chunkRoom {
			// Leaving need not go back to before the first chunk.
			f.top = stack.first
		}
		start = (stack.top + mask) &^ mask
	}
	stack.top = start + rounded
	clear(bytesAt(pointerTo(start), int(rounded)))
	return pointerTo(start)
}

func (f *Frame) allocBlock(size, align uint64) unsafe.Pointer {
	block := mustAllocate(min(size, maxBlock)+align, align)
	*(*uintptr)(block) = f.blocks
	f.blocks = uintptr(block)
	return unsafe.Add(block, align)
}

// arrayBlock precedes the storage of a variable-length array. The blocks of one
// declaration form a ring, in order of capacity.
type arrayBlock struct {
	capacity uint64
	next     *arrayBlock
}

// Replace returns storage for a variable-length array. old is nil, or the
// result for the same declaration's last run. As on a stack, one size always
// gets one address. Capacity doubles, so a loop wastes a bounded amount.
func (f *Frame) Replace(old unsafe.Pointer, size uint64) unsafe.Pointer {
	var largest *arrayBlock
	if old != nil {
		largest = (*arrayBlock)(unsafe.Add(old, -blockAlign))
		for largest.next.capacity > largest.capacity {
			largest = largest.next
		}
		if size <= largest.capacity {
			block := largest.next
			for block.capacity < size {
				block = block.next
			}
			return unsafe.Add(unsafe.Pointer(block), blockAlign)
		}
		size = max(size, 2*largest.capacity)
	}
	block := (*arrayBlock)(f.Alloc(min(size, maxBlock)+blockAlign, blockAlign))
	block.capacity, block.next = size, block
	if largest != nil {
		block.next, largest.next = largest.next, block
	}
	return unsafe.Add(unsafe.Pointer(block), blockAlign)
}

// VaStart returns a list that lasts until Leave and that off-heap memory may point to.
func (f *Frame) VaStart(arguments []any) *VaList {
	kept := slices.Clone(arguments)
	f.arguments = &keptArguments{kept, f.arguments}
	list := Local[VaList](f)
	// Stored as words, so that the collector never sees the address go stale.
	*(*[3]uintptr)(unsafe.Pointer(&list.arguments)) = *(*[3]uintptr)(unsafe.Pointer(&kept))
	return list
}

// VaCopy is like VaStart, for the arguments that list has left.
func (f *Frame) VaCopy(list *VaList) *VaList { return f.VaStart(list.Rest()) }

func (s *frameStack) nextChunk() {
	link := &s.first
	if s.top != chunkRoom {
		link = (*uintptr)(pointerTo(s.limit()))
	}
	if *link == 0 {
		*link = uintptr(mustAllocate(chunkSize, chunkSize))
	}
	s.top = *link
}

func (s *frameStack) release() {
	for s.first != 0 {
		chunk := pointerTo(s.first)
		s.first = *(*uintptr)(unsafe.Add(chunk, chunkRoom))
		Free(chunk)
	}
}
