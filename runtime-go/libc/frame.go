package libc

// Frames hold the locals that must live off-heap. Each thread has a stack of
// chunks from which its frames cut their storage. Large objects, and all
// objects of a goroutine whose identity is unknown, come from Malloc instead.

import (
	"slices"
	"unsafe"
)

const (
	chunkSize      = 256 << 10
	maxStackObject = chunkSize / 4
)

// frameStack is a list of chunks. The last 16 bytes of each link it to the next.
type frameStack struct {
	top, limit uintptr // the free part of the current chunk
	first      uintptr
}

// Frame is the off-heap storage of one call.
type Frame struct {
	stack      *frameStack
	top, limit uintptr // the stack at entry
	blocks     uintptr // a list of Malloc blocks, linked by their first word
	arguments  [][]any // keeps what off-heap VaLists read alive
}

// EnterFrame starts a frame, which the same call must Leave.
func EnterFrame() Frame {
	stack := &mainThread.stack
	if !singleThreaded {
		thread := labelledThread()
		if thread == nil {
			return Frame{}
		}
		stack = &thread.stack
	}
	return Frame{stack: stack, top: stack.top, limit: stack.limit}
}

// Leave releases the frame's storage.
func (f *Frame) Leave() {
	if stack := f.stack; stack != nil {
		stack.top, stack.limit = f.top, f.limit
	}
	for f.blocks != 0 {
		block := pointerTo(f.blocks)
		f.blocks = *(*uintptr)(block)
		Free(block)
	}
}

// Local returns a zeroed variable in the frame, aligned to 16.
func Local[T any](frame *Frame) *T {
	var value *T
	return (*T)(frame.Alloc(uint64(unsafe.Sizeof(*value)), blockAlign))
}

// Alloc returns size zeroed bytes in the frame, aligned to at least 16. align
// is a power of two.
func (f *Frame) Alloc(size, align uint64) unsafe.Pointer {
	stack := f.stack
	if stack == nil || size > maxStackObject || align > maxStackObject {
		return f.allocBlock(size, max(align, blockAlign))
	}
	// Even an empty object has an address of its own.
	rounded := (uintptr(max(size, 1)) + blockAlign - 1) &^ (blockAlign - 1)
	mask := uintptr(max(align, 1)) - 1
	start := (stack.top + mask) &^ mask
	if start+rounded > stack.limit {
		stack.nextChunk()
		start = (stack.top + mask) &^ mask
	}
	stack.top = start + rounded
	if rounded == blockAlign {
		*(*[2]uint64)(pointerTo(start)) = [2]uint64{}
	} else {
		clear(bytesAt(pointerTo(start), int(rounded)))
	}
	return pointerTo(start)
}

func (f *Frame) allocBlock(size, align uint64) unsafe.Pointer {
	block := mustAllocate(min(size, maxBlock)+align, align)
	*(*uintptr)(block) = f.blocks
	f.blocks = uintptr(block)
	return unsafe.Add(block, align)
}

// Replace returns storage for a variable-length array. old is nil, or the
// result for the same declaration's last run, which is reused if it is large
// enough. Capacity doubles otherwise, so a loop wastes a bounded amount.
func (f *Frame) Replace(old unsafe.Pointer, size uint64) unsafe.Pointer {
	if old != nil {
		capacity := *(*uint64)(unsafe.Add(old, -blockAlign))
		if size <= capacity {
			return old
		}
		size = max(size, 2*capacity)
	}
	storage := f.Alloc(min(size, maxBlock)+blockAlign, blockAlign)
	*(*uint64)(storage) = size
	return unsafe.Add(storage, blockAlign)
}

// VaStart returns a list that lasts until Leave and that off-heap memory may point to.
func (f *Frame) VaStart(arguments []any) *VaList {
	kept := slices.Clone(arguments)
	f.arguments = append(f.arguments, kept)
	list := Local[VaList](f)
	// Stored as words, so that the collector never sees the address go stale.
	*(*[3]uintptr)(unsafe.Pointer(&list.arguments)) = *(*[3]uintptr)(unsafe.Pointer(&kept))
	return list
}

// VaCopy is like VaStart, for the arguments that list has left.
func (f *Frame) VaCopy(list *VaList) *VaList { return f.VaStart(list.Rest()) }

func (s *frameStack) nextChunk() {
	link := &s.first
	if s.limit != 0 {
		link = (*uintptr)(pointerTo(s.limit))
	}
	if *link == 0 {
		*link = uintptr(mustAllocate(chunkSize+blockAlign, blockAlign))
	}
	s.top, s.limit = *link, *link+chunkSize
}

func (s *frameStack) release() {
	for s.first != 0 {
		chunk := pointerTo(s.first)
		s.first = *(*uintptr)(unsafe.Add(chunk, chunkSize))
		Free(chunk)
	}
}
