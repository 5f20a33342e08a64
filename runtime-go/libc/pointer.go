package libc

// Raw pointers: plain Go pointers that C's arithmetic moves without bounds.
// They never point into the collector's heap.
//
// Go inlines only the cheapest functions into a very large one, so these do
// not call each other.

import "unsafe"

// Integer is any type that can be an index or a count.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uintptr
}

// Add returns p + n. The compiler assumes that a sum is not nil, so test one with IsNull.
//
//go:nocheckptr
func Add[T any, I Integer](p *T, n I) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(p), int(n)*int(unsafe.Sizeof(*p))))
}

// Sub returns p - n.
//
//go:nocheckptr
func Sub[T any, I Integer](p *T, n I) *T {
	return (*T)(unsafe.Add(unsafe.Pointer(p), -int(n)*int(unsafe.Sizeof(*p))))
}

// Diff returns a - b, in elements.
func Diff[T any](a, b *T) int {
	return int(uintptr(unsafe.Pointer(a))-uintptr(unsafe.Pointer(b))) / int(unsafe.Sizeof(*a))
}

// Before reports whether a < b.
func Before[T any](a, b *T) bool {
	return uintptr(unsafe.Pointer(a)) < uintptr(unsafe.Pointer(b))
}

// After reports whether a > b.
func After[T any](a, b *T) bool {
	return uintptr(unsafe.Pointer(a)) > uintptr(unsafe.Pointer(b))
}

// Str returns the read-only bytes of a literal, which must end in NUL.
func Str(literal string) *byte { return unsafe.StringData(literal) }

// NoEscape keeps the variable at p on the stack, where a pointer past its end
// is harmless. The result must not outlive the call or reach the heap.
//
//go:nocheckptr
func NoEscape[T any](p *T) *T {
	return (*T)(Pointer(uintptr(unsafe.Pointer(p))))
}

// Aligned returns a permanent off-heap copy of value at a multiple of align.
func Aligned[T any](align uint64, value T) *T {
	p := (*T)(mustAllocate(max(uint64(unsafe.Sizeof(value)), 1), max(align, blockAlign)))
	*p = value
	return p
}

// Opaque returns value, but not as a constant that the compiler could reject.
func Opaque[T any](value T) T { return value }

// InMemory does nothing, but a variable whose address is taken needs no register.
func InMemory(variable unsafe.Pointer) {}

// Bitcast returns the bytes of value as a T. Bytes that value lacks are zero.
func Bitcast[T, S any](value S) (result T) {
	copy(bytesAt(unsafe.Pointer(&result), int(unsafe.Sizeof(result))), bytesAt(unsafe.Pointer(&value), int(unsafe.Sizeof(value))))
	return result
}

// BoolToInt returns 1 for true and 0 for false.
func BoolToInt(b bool) int32 {
	if b {
		return 1
	}
	return 0
}
