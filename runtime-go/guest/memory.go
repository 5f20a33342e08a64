package guest

// Memory outside Go's heap.

import (
	"reflect"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// New returns a zeroed object outside Go's heap.
func New[T any](align uint64) *T {
	var zero T
	return libc.Aligned(align, zero)
}

// NewBuffer returns zeroed bytes outside Go's heap, with a NUL behind them.
func NewBuffer(size int) []byte { return unsafe.Slice((*byte)(allocate(uintptr(size)+1)), size) }

// NewText returns a C string outside Go's heap, or nil for NullText.
func NewText(text string) *byte {
	if isNullText(text) {
		return nil
	}
	buffer := NewBuffer(len(text))
	copy(buffer, text)
	return unsafe.SliceData(buffer)
}

// NewVariable returns a copy of value outside Go's heap.
func NewVariable[T any](value T) *T {
	variable := (*T)(allocate(unsafe.Sizeof(value)))
	*variable = value
	return variable
}

// Release frees a block that is known to be Malloc's.
func Release[P any](block P) { libc.Free(libc.Address(block)) }

// Free is C's free for a caller's pointer or slice. It leaves Go's own memory to the collector.
func Free[P any](block P) {
	switch reflect.TypeFor[P]().Kind() {
	case reflect.Pointer, reflect.UnsafePointer, reflect.Slice, reflect.Uintptr:
	default:
		panic("only a pointer or a slice can be freed")
	}
	if !libc.IsOnGoHeap(libc.Address(block)) {
		Release(block)
	}
}

func allocate(size uintptr) unsafe.Pointer {
	block := libc.Malloc(uint64(size))
	if block == nil {
		panic("out of memory for an argument of the C library")
	}
	return block
}
