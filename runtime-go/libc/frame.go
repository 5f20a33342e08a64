package libc

// Frames hold the locals that must live off-heap. Each thread has a stack, which grows downwards
// without gaps as C's does, since programs measure their depth by the addresses of locals. What does
// not fit, and all objects of a goroutine whose identity is unknown, comes from Malloc instead.
//
// EnterFrame, Local and Leave name only what is exported, so that --optimize can put their bodies in the program.

import (
	"runtime"
	"slices"
	"sync"
	"unsafe"
)

// A stack's pages cost nothing until they are used. The main thread's is larger than C's usual
// 8 MiB, so that a program's own limit is reached first.
const threadStackSize, mainStackSize = 8 << 20, 64 << 20

// FrameStack is mapped when it is first used.
type FrameStack struct {
	Used, Size, End uintptr
	overflow        uintptr // the newest overflowBlock
}

// overflowBlock starts a Malloc block that holds what did not fit on a stack. It counts as a little of the
// stack too, so that whatever releases the stack down to a mark can tell which blocks go with that.
type overflowBlock struct{ earlier, usedBefore uintptr }

// releaseFrom takes the stack back to a mark, and frees the blocks that came after it.
func (s *FrameStack) releaseFrom(mark uintptr) {
	for s.Used = mark; s.overflow != 0; {
		block := (*overflowBlock)(pointerTo(s.overflow))
		if block.usedBefore < mark {
			break
		}
		s.overflow = block.earlier
		Free(unsafe.Pointer(block))
	}
}

// noStack stays empty, and serves the goroutines that are no C thread.
var noStack FrameStack

// FrameMarks say how much of the stack was used: at a frame's entry, and after its last storage of a
// size that only shows at run time.
type FrameMarks struct{ Entry, top uint32 }

// Frame is the off-heap storage of one call. Four words fit in registers.
type Frame struct {
	Stack  *FrameStack
	Marks  FrameMarks
	Blocks uintptr // its newest overflowBlock
	Kept   *kept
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
	stack := (*FrameStack)(MainStack())
	if !SingleThreaded() {
		stack = ThreadStack()
	}
	return Frame{Stack: stack, Marks: FrameMarks{Entry: uint32(stack.Used)}}
}

// unwind releases the frames of the calls that have not returned since mark was entered, and keeps what own has taken.
func (mark *Frame) unwind(own *Frame) {
	if used := mark.Marks.Entry; mark.Stack != &noStack {
		if own != nil {
			used = max(used, own.Marks.top)
		}
		mark.Stack.releaseFrom(uintptr(used))
	}
}

// EnterFrameAtDepth is EnterFrame for locals whose addresses may be used to measure the stack. They
// lie at least as deep as Go's own stack has grown, so that calls without a frame count too.
func EnterFrameAtDepth() Frame {
	frame := EnterFrame()
	if stack := frame.Stack; stack != &noStack && (runtime.GOARCH == "amd64" || runtime.GOARCH == "arm64") {
		stack.Used = max(stack.Used, min(roundedSize(stackDepth([2]uintptr{}, 0)), 1<<31))
	}
	return frame
}

// MainStack returns the stack of the thread that runs C's main.
func MainStack() *FrameStack { return &mainMemory.stack }

// ThreadStack returns the calling thread's stack.
//
//go:noinline
func ThreadStack() *FrameStack {
	if own := asLabel(goroutineLabels()); own != nil {
		return &own.attachedThread().stack
	}
	return &noStack
}

// Leave releases the frame's storage.
func (f *Frame) Leave() {
	// The test keeps goroutines from writing to noStack, which they share.
	if f.Stack.Used != uintptr(f.Marks.Entry) {
		f.Stack.Used = uintptr(f.Marks.Entry)
	}
	if f.Blocks != 0 || f.Kept != nil {
		f.ReleaseOthers()
	}
}

// ReleaseOthers is the part of Leave for storage that is not on the stack.
//
//go:noinline
func (f *Frame) ReleaseOthers() {
	if f.Stack != &noStack {
		f.Stack.releaseFrom(uintptr(f.Marks.Entry))
	} else {
		(&FrameStack{overflow: f.Blocks}).releaseFrom(0)
	}
	f.Blocks = 0
	for f.Kept != nil {
		first := f.Kept
		if f.Kept, first.next = first.next, nil; first.pool != nil {
			first.pool.Put(first)
		}
	}
}

// Local returns a zeroed variable in the frame, aligned to 16.
//
//go:nocheckptr
func Local[T any](frame *Frame) *T {
	used := uintptr(frame.Stack.Used + (max(unsafe.Sizeof(*new(T)), 1)+blockAlign-1)&^(blockAlign-1))
	if used > frame.Stack.Size {
		return (*T)(frame.Alloc(uint64(unsafe.Sizeof(*new(T))), blockAlign))
	}
	frame.Stack.Used = used
	start := unsafe.Pointer(Pointer(frame.Stack.End - used))
	clear(unsafe.Slice((*byte)(start), unsafe.Sizeof(*new(T))))
	return (*T)(start)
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
	taken.next, frame.Kept = frame.Kept, taken
	return taken.local.(*T)
}

// roundedSize gives even an empty object an address of its own.
func roundedSize(size uintptr) uintptr { return (max(size, 1) + blockAlign - 1) &^ (blockAlign - 1) }

// Alloc returns size zeroed bytes in the frame, aligned to at least 16. align
// is a power of two.
func (f *Frame) Alloc(size, align uint64) unsafe.Pointer {
	blocks := f.Blocks
	storage := f.reserve(size, align)
	if f.Blocks == blocks {
		clear(bytesAt(storage, int(size)))
	}
	return storage
}

// reserve is Alloc, but what it takes from the stack is not zeroed.
func (f *Frame) reserve(size, align uint64) unsafe.Pointer {
	stack := f.Stack
	if stack.Size == 0 && stack != &noStack {
		stack.mapPages()
	}
	if align = max(align, blockAlign); size < uint64(stack.Size) && align < uint64(stack.Size) {
		start := (stack.End - stack.Used - roundedSize(uintptr(size))) &^ uintptr(align-1)
		if used := stack.End - start; used <= stack.Size {
			stack.Used, f.Marks.top = used, uint32(used)
			return pointerTo(start)
		}
	}
	block := mustAllocate(min(size, maxBlock)+align, align)
	if stack == &noStack {
		*(*overflowBlock)(block) = overflowBlock{earlier: f.Blocks}
	} else {
		*(*overflowBlock)(block) = overflowBlock{stack.overflow, stack.Used}
		stack.overflow, stack.Used = uintptr(block), stack.Used+blockAlign
		f.Marks.top = uint32(stack.Used)
	}
	f.Blocks = uintptr(block)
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
	f.Kept = &kept{next: f.Kept, arguments: slices.Clone(arguments)}
	list := (*VaList)(f.Alloc(uint64(unsafe.Sizeof(VaList{})), blockAlign))
	// Stored as words, so that the collector never sees the address go stale.
	*(*[3]uintptr)(unsafe.Pointer(&list.arguments)) = *(*[3]uintptr)(unsafe.Pointer(&f.Kept.arguments))
	return list
}

// VaCopy is like VaStart, for the arguments that list has left.
func (f *Frame) VaCopy(list *VaList) *VaList { return f.VaStart(list.Rest()) }

// mapPages leaves the stack empty if there is no memory.
func (s *FrameStack) mapPages() {
	size := uintptr(threadStackSize)
	if s == &mainMemory.stack {
		size = mainStackSize
	}
	// A page beyond each end stands for the neighbours that a local has on C's stack.
	if start := mapPages(size + 2*pageSize); start != nil {
		s.Size, s.End = size, uintptr(start)+pageSize+size
	}
}

func (s *FrameStack) release() {
	s.releaseFrom(0)
	if s.Size != 0 {
		unmapPages(pointerTo(s.End-s.Size-pageSize), s.Size+2*pageSize)
	}
	*s = FrameStack{}
}
