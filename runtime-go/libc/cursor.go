package libc

import "unsafe"

// Cursor is a pointer into a slice that can also step back and be compared.
// Its zero value is the null pointer.
type Cursor[T any] struct {
	Base  []T
	Index int
}

// CursorAt returns a cursor at base[index].
func CursorAt[T any, I Integer](base []T, index I) Cursor[T] { return Cursor[T]{base, int(index)} }

// Ptr returns the address of the element at c, which must exist.
func (c Cursor[T]) Ptr() *T { return &c.Base[c.Index] }

// At returns the address of the element i places on, which must exist.
func (c Cursor[T]) At(i int) *T { return &c.Base[c.Index+i] }

// Add returns the cursor n places on.
func (c Cursor[T]) Add(n int) Cursor[T] { return Cursor[T]{c.Base, c.Index + n} }

// Sub returns the distance from other.
func (c Cursor[T]) Sub(other Cursor[T]) int {
	return c.Index - other.Index + Diff(unsafe.SliceData(c.Base), unsafe.SliceData(other.Base))
}

// Slice returns the elements from c on. A cursor outside its slice has none.
func (c Cursor[T]) Slice() []T { return Skip(c.Base, c.Index) }

// Elem is like Ptr, for a cursor that may be null or outside its slice.
func (c Cursor[T]) Elem() *T { return Elem(c.Base, c.Index) }

// Seek returns the cursor at the start of tail, which is nil or a tail of c.Base.
func (c Cursor[T]) Seek(tail []T) Cursor[T] { return CursorAt(Locate(c.Base, tail)) }

// Parts returns the slice and the index of c.
func (c Cursor[T]) Parts() ([]T, int) { return c.Base, c.Index }

// Locate returns base and the index at which its tail starts, or nil and 0 if tail is nil.
func Locate[T any](base, tail []T) ([]T, int) {
	if tail == nil {
		return nil, 0
	}
	return base, cap(base) - cap(tail)
}

// Distance returns how many elements a[i] lies after b[j]. Neither has to exist.
func Distance[T any](a []T, i int, b []T, j int) int {
	return i - j + Diff(unsafe.SliceData(a), unsafe.SliceData(b))
}

// Compare returns a number below, at or above 0, as a[i] lies before, at or after b[j]. Neither has to exist.
func Compare[T any](a []T, i int, b []T, j int) int {
	first, second := (*byte)(unsafe.Pointer(unsafe.SliceData(a))), (*byte)(unsafe.Pointer(unsafe.SliceData(b)))
	return (i-j)*int(unsafe.Sizeof(a[0])) + Diff(first, second)
}

// IsNull reports whether c is null, which null plus an offset is not.
func (c Cursor[T]) IsNull() bool { return c.Base == nil && c.Index == 0 }

// Equal reports whether both cursors are at one address.
func (c Cursor[T]) Equal(other Cursor[T]) bool {
	return c.Address() == other.Address()
}

// Before reports whether c is at a lower address than other.
func (c Cursor[T]) Before(other Cursor[T]) bool { return c.Address() < other.Address() }

// After reports whether c is at a higher address than other.
func (c Cursor[T]) After(other Cursor[T]) bool { return c.Address() > other.Address() }

// Address is only good until the next call, which may move the stack.
//
//go:nosplit
func (c Cursor[T]) Address() uintptr {
	return uintptr(unsafe.Pointer(unsafe.SliceData(c.Base))) + uintptr(c.Index)*unsafe.Sizeof(c.Base[0])
}
