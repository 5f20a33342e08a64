package libc

// Raw memory as a slice or a cursor, for code that may also be given Go's. Nobody knows where that memory
// starts or ends, so the bounds mean nothing.

import "unsafe"

// unboundedBytes is more than any of Go's objects has.
const unboundedBytes = 1 << 40

func isUnbounded(capacity uint64, size uintptr) bool {
	return capacity*uint64(size) >= unboundedBytes/2
}

// Unbounded returns the raw memory from p on as a slice, or nil if p is.
//
//go:nocheckptr
func Unbounded[T any](p *T) []T {
	if p == nil {
		return nil
	}
	length := int(unboundedBytes / max(unsafe.Sizeof(*p), 1))
	return *(*[]T)(unsafe.Pointer(&sliceHeader{unsafe.Pointer(p), length, length}))
}

// UnboundedCursor returns a cursor at p, whose slice is the whole address space. The stack must not hold p's
// object, since the cursor would not move with it.
func UnboundedCursor[T any](p *T) Cursor[T] {
	if p == nil {
		return Cursor[T]{}
	}
	return unboundedAt[Cursor[T]](unsafe.Pointer(p), unsafe.Sizeof(*p))
}

// unboundedAt returns a slice or a cursor at p.
//
//go:nocheckptr
func unboundedAt[P any](p unsafe.Pointer, size uintptr) (result P) {
	length := int(unboundedBytes / size)
	header := cursorHeader{base: sliceHeader{p, length, length}}
	if unsafe.Sizeof(result) == cursorShape {
		// Go allows no lower number in a pointer.
		distance, length := uintptr(p)-smallNumbers, int(1<<56/size)
		header = cursorHeader{sliceHeader{Pointer(smallNumbers + distance%size), length, length}, int(distance / size)}
	}
	return *(*P)(unsafe.Pointer(&header))
}
