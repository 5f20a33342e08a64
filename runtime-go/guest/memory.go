package guest

// Memory outside Go's heap, which raw pointers may point to.

import (
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// Off returns p, and panics if it is Go's memory, which the library must not keep.
func Off[T any](p *T, remedy string) *T {
	OffAddress(unsafe.Pointer(p), remedy)
	return p
}

// OffAddress is Off for a pointer without a type.
func OffAddress(p unsafe.Pointer, remedy string) unsafe.Pointer {
	if libc.IsOnGoHeap(p) {
		panic("the C library cannot take memory of Go's here: " + remedy)
	}
	return p
}

// New returns a zeroed object outside Go's heap.
func New[T any](align uint64) *T {
	var zero T
	return libc.Aligned(align, zero)
}

// NewBuffer returns zeroed bytes outside Go's heap, with a NUL behind them.
func NewBuffer(size int) []byte { return unsafe.Slice((*byte)(allocate(uintptr(size)+1)), size) }

// Free releases the memory of New or NewBuffer, or a result that the caller owns.
func Free[S any](block S) { libc.Free(OffAddress(libc.Address(block), "only its own can be freed")) }

func allocate(size uintptr) unsafe.Pointer {
	block := libc.Malloc(uint64(size))
	if block == nil {
		panic("out of memory for an argument of the C library")
	}
	return block
}
