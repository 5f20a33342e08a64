package libc

// Frames hold the locals that must live off-heap. Each thread has a stack, which grows downwards
// without gaps as C's does, since programs measure their depth by the addresses of locals. What does
// not fit, and all objects of a goroutine whose identity is unknown, comes from Malloc instead.

import (
	"runtime"
	"slices"
	"sync"
	"unsafe"
)

// A stack's pages cost nothing until they are used. The main thread's is larger than C's usual
// 8 MiB, so that a program's own limit is reached first.
const threadStackSize, mainStackSize = 8 << 20, 64 << 20

// frameStack is mapped when it is first used.
type frameStack struct{ used, size, end uintptr }

// noStack stays empty, and serves the goroutines that are no C thread.
var noStack frameStack

// frameMarks say how much of the stack was used: at a frame's entry, and after its last storage of a
// size that only shows at run time.
type frameMarks struct{ entry, top uint32 }

// Frame is the off-heap storage of one call. Four words fit in registers.
type Frame struct {
	stack  *frameStack
	marks  frameMarks
	blocks uintptr // a list of Malloc blocks, linked by their first word
	kept   *kept
}

// kept is something on Go's heap that a frame holds until Leave.
type kept struct {
	next      *kept
	arguments []any // what an off-heap VaList reads
	local     any
	pool      *sync.Pool // where the local goes back to
}

// EnterFrame starts a frame, which the same call must Leave. If a Longjmp passes it, the landing does that.
func EnterFrame() Frame {
	stack := &mainMemory.stack
	if !singleThreaded {
		stack = threadStack()
	}
	return Frame{stack: stack, marks: frameMarks{entry: uint32(stack.used)}}
}

// unwind releases the frames of the calls that have not returned since mark was entered, and keeps what own has taken.
func (mark *Frame) unwind(own *Frame) {
	if used := mark.marks.entry; mark.stack != &noStack {
		if own != nil {
			used = max(used, own.marks.top)
		}
		mark.stack.used = uintptr(used)
	}
}

// EnterFrameAtDepth is EnterFrame for locals whose addresses may be used to measure the stack. They
// lie at least as deep as Go's own stack has grown, so that calls without a frame count too.
func EnterFrameAtDepth() Frame {
	frame := EnterFrame()
	if stack := frame.stack; stack != &noStack && (runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64") {
		stack.used = max(stack.used, min(roundedSize(stackDepth([2]uintptr{}, 0)), 1<<31))
	}
	return frame
}

//go:noinline
func threadStack() *frameStack {
	if own := asLabel(goroutineLabels()); own != nil {
		return &own.attachedThread().stack
	}
	return &noStack
}

// Leave releases the frame's storage.
func (f *Frame) Leave() {
	// The test keeps goroutines from writing to noStack, which they share.
	if used := uintptr(f.marks.entry); f.stack.used != used {
		f.stack.used = used
	}
	if f.blocks != 0 || f.kept != nil {
		f.releaseOthers()
	}
}

//go:noinline
func (f *Frame) releaseOthers() {
	for f.blocks != 0 {
		block := pointerTo(f.blocks)
		f.blocks = *(*uintptr)(block)
		Free(block)
	}
	for f.kept != nil {
		first := f.kept
		if f.kept, first.next = first.next, nil; first.pool != nil {
			first.pool.Put(first)
		}
	}
}

// Local returns a zeroed variable in the frame, aligned to 16.
func Local[T any](frame *Frame) *T { return (*T)(frame.zeroed(unsafe.Sizeof(*new(T)))) }

func (f *Frame) zeroed(size uintptr) unsafe.Pointer {
	// Up to this size, a call to clear the memory costs more than the stores.
	const stored = 128
	stack, size := f.stack, roundedSize(size)
	used := stack.used + size
	if used > stack.size {
		return f.Alloc(uint64(size), blockAlign)
	}
	stack.used = used
	start := pointerTo(stack.end - used)
	if size > stored {
		clear(bytesAt(start, int(size)))
		return start
	}
	for ; size != 0; size -= blockAlign {
		*(*[blockAlign]byte)(unsafe.Add(start, size-blockAlign)) = [blockAlign]byte{}
	}
	return start
}

// Scratch is Local without the zeroing, for a large variable that has no pointers.
func Scratch[T any](frame *Frame) *T {
	var value *T
	return (*T)(frame.reserve(uint64(unsafe.Sizeof(*value)), blockAlign))
}

// localPools has a *sync.Pool for each type of Recycled, under a nil pointer to that type.
var localPools sync.Map

// Recycled is Scratch for a variable that holds Go's pointers, and so lies on Go's heap.
func Recycled[T any](frame *Frame) *T {
	pool, known := localPools.Load((*T)(nil))
	if !known {
		pool, _ = localPools.LoadOrStore((*T)(nil), new(sync.Pool))
	}
	taken, _ := pool.(*sync.Pool).Get().(*kept)
	if taken == nil {
		taken = &kept{local: new(T), pool: pool.(*sync.Pool)}
	}
	taken.next, frame.kept = frame.kept, taken
	return taken.local.(*T)
}

// roundedSize gives even an empty object an address of its own.
func roundedSize(size uintptr) uintptr { return (max(size, 1) + blockAlign - 1) &^ (blockAlign - 1) }

// Alloc returns size zeroed bytes in the frame, aligned to at least 16. align
// is a power of two.
func (f *Frame) Alloc(size, align uint64) unsafe.Pointer {
	blocks := f.blocks
	storage := f.reserve(size, align)
	if f.blocks == blocks {
		clear(bytesAt(storage, int(size)))
	}
	return storage
}

// reserve is Alloc, but what it takes from the stack is not zeroed.
func (f *Frame) reserve(size, align uint64) unsafe.Pointer {
	stack := f.stack
	if stack.size == 0 && stack != &noStack {
		stack.mapPages()
	}
	if align = max(align, blockAlign); size < uint64(stack.size) && align < uint64(stack.size) {
		start := (stack.end - stack.used - roundedSize(uintptr(size))) &^ uintptr(align-1)
		if used := stack.end - start; used <= stack.size {
			stack.used, f.marks.top = used, uint32(used)
			return pointerTo(start)
		}
	}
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
func (f *Frame) Replace(old unsafe.Pointer, size, align uint64) unsafe.Pointer {
	return f.replace(old, size, align, true)
}

// ScratchArray is Replace without the zeroing, for elements that have no pointers.
//
//go:nocheckptr
func ScratchArray[T any, I Integer](frame *Frame, old []T, count I) []T {
	size := Product(count, unsafe.Sizeof(old[0]))
	if int(count) < 0 {
		size, count = 0, 0
	}
	return unsafe.Slice((*T)(frame.replace(unsafe.Pointer(First(old)), size, blockAlign, false)), count)
}

func (f *Frame) replace(old unsafe.Pointer, size, align uint64, zeroed bool) unsafe.Pointer {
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
	align = max(align, blockAlign)
	var storage unsafe.Pointer
	if total := min(size, maxBlock) + align; zeroed {
		storage = f.Alloc(total, align)
	} else {
		storage = f.reserve(total, align)
	}
	block := (*arrayBlock)(unsafe.Add(storage, align-blockAlign))
	// The old contents are no pointer for the collector to look at.
	*(*[2]uintptr)(unsafe.Pointer(block)) = [2]uintptr{}
	block.capacity, block.next = size, block
	if largest != nil {
		block.next, largest.next = largest.next, block
	}
	return unsafe.Add(unsafe.Pointer(block), blockAlign)
}

// VaStart returns a list that lasts until Leave and that off-heap memory may point to.
func (f *Frame) VaStart(arguments []any) *VaList {
	f.kept = &kept{next: f.kept, arguments: slices.Clone(arguments)}
	list := Local[VaList](f)
	// Stored as words, so that the collector never sees the address go stale.
	*(*[3]uintptr)(unsafe.Pointer(&list.arguments)) = *(*[3]uintptr)(unsafe.Pointer(&f.kept.arguments))
	return list
}

// VaCopy is like VaStart, for the arguments that list has left.
func (f *Frame) VaCopy(list *VaList) *VaList { return f.VaStart(list.Rest()) }

// mapPages leaves the stack empty if there is no memory.
func (s *frameStack) mapPages() {
	size := uintptr(threadStackSize)
	if s == &mainMemory.stack {
		size = mainStackSize
	}
	// A page beyond each end stands for the neighbours that a local has on C's stack.
	if start := mapPages(size + 2*pageSize); start != nil {
		s.size, s.end = size, uintptr(start)+pageSize+size
	}
}

func (s *frameStack) release() {
	if s.size != 0 {
		unmapPages(pointerTo(s.end-s.size-pageSize), s.size+2*pageSize)
	}
	*s = frameStack{}
}
