package libc

// Managed memory seen as another type.

import (
	"reflect"
	"unsafe"
)

// Cast returns p as a pointer to the struct that starts at the same address. The check that -race
// adds would reject a larger struct, to which C may cast before it tests a tag.
//
//go:nocheckptr
func Cast[T, S any](p *S) *T { return (*T)(unsafe.Pointer(p)) }

// Typed is Cast for an unsafe.Pointer.
//
//go:nocheckptr
func Typed[T any](p unsafe.Pointer) *T { return (*T)(p) }

// Any returns p as C's void *, in which a nil pointer is nil.
func Any[T any](p *T) any {
	if p == nil {
		return nil
	}
	return p
}

// As returns the pointer in a void *, which may be nil or to a struct that starts with a T.
//
//go:nocheckptr
func As[T any](p any) *T { return (*T)((*boxed)(unsafe.Pointer(&p)).data) }

// View is a cursor over memory that holds another type than T. Neither type has pointers.
type View[T any] struct {
	Base   []byte
	Offset int
}

// ViewOf returns a view at s[index].
func ViewOf[T, S any, I Integer](s []S, index I) View[T] {
	size := int(unsafe.Sizeof(s[0]))
	return View[T]{unsafe.Slice(Cast[byte](First(s)), len(s)*size), int(index) * size}
}

// ViewAt returns a view at c.
func ViewAt[T, S any](c Cursor[S]) View[T] { return ViewOf[T](c.Base, c.Index) }

// Reslice returns the memory of s as Ts.
func Reslice[T, S any](s []S) []T { return ViewOf[T](s, 0).Slice() }

// Ptr returns the address of the element at v, which must exist.
func (v View[T]) Ptr() *T { return Cast[T](&v.Base[v.Offset]) }

// At returns the address of the element i places on, which must exist.
func (v View[T]) At(i int) *T { return Cast[T](&v.Base[v.Offset+i*int(unsafe.Sizeof(*new(T)))]) }

// Add returns the view n places on.
func (v View[T]) Add(n int) View[T] { return View[T]{v.Base, v.Offset + n*int(unsafe.Sizeof(*new(T)))} }

func (v View[T]) bytes() Cursor[byte] { return Cursor[byte]{v.Base, v.Offset} }

// Sub returns the distance from other, in elements.
func (v View[T]) Sub(other View[T]) int {
	return v.bytes().Sub(other.bytes()) / int(unsafe.Sizeof(*new(T)))
}

// Equal reports whether both views are at one address.
func (v View[T]) Equal(other View[T]) bool { return v.bytes().Equal(other.bytes()) }

// Before reports whether v is at a lower address than other.
func (v View[T]) Before(other View[T]) bool { return v.bytes().Before(other.bytes()) }

// Elem is like Ptr, for a view that may be null or at the end.
func (v View[T]) Elem() *T { return Cast[T](v.bytes().Elem()) }

// Slice returns the elements from v on. The last may be cut short if it has members, since C can use the first of those.
func (v View[T]) Slice() []T {
	bytes := v.bytes().Slice()
	size, length := int(unsafe.Sizeof(*new(T))), len(bytes)
	if length%size != 0 && hasParts[T]() {
		length += size - 1
	}
	header := sliceHeader{unsafe.Pointer(First(bytes)), length / size, length / size}
	return *(*[]T)(unsafe.Pointer(&header))
}

func hasParts[T any]() bool {
	kind := reflect.TypeFor[T]().Kind()
	return kind == reflect.Struct || kind == reflect.Array
}

// Cursor returns a cursor at v, over the whole elements before and after it.
func (v View[T]) Cursor() Cursor[T] {
	size := int(unsafe.Sizeof(*new(T)))
	phase := (v.Offset%size + size) % size
	return Cursor[T]{View[T]{v.Base, phase}.Slice(), (v.Offset - phase) / size}
}

// Address is only good until the next call, which may move the stack.
func (v View[T]) Address() uintptr { return v.bytes().Address() }

// IsNull reports whether v is null, which null plus an offset is not.
func (v View[T]) IsNull() bool { return v.bytes().IsNull() }

// Owner returns the struct that has p as its member at offset.
//
//go:nocheckptr
func Owner[S, M any](p *M, offset uintptr) *S {
	return (*S)(unsafe.Add(unsafe.Pointer(p), -int(offset)))
}

// Union marks a struct whose fields are the members of a union in C. Only the one that was last set is read.
type Union struct{}
