package libc

// What generic code does with a pointer whose shape is a type parameter. That is a *E, a []E, a Cursor, a View,
// an any that holds a *E, or for raw memory an unsafe.Pointer or a uintptr.

import (
	"reflect"
	"sync"
	"sync/atomic"
	"unsafe"
)

const (
	boxedShape  = unsafe.Sizeof(any(nil))
	cursorShape = unsafe.Sizeof(Cursor[byte]{})
)

type cursorHeader struct {
	base  sliceHeader
	index int
}

// Nil returns the null pointer.
func Nil[P any]() (null P) { return null }

// IsNil reports whether p is the null pointer.
//
//go:nocheckptr
func IsNil[P any](p P) bool {
	isPastNull := unsafe.Sizeof(p) == cursorShape && (*cursorHeader)(unsafe.Pointer(&p)).index != 0
	return *(*uintptr)(unsafe.Pointer(&p)) == 0 && !isPastNull
}

// Same reports whether a and b hold one address.
func Same[P any](a, b P) bool {
	first, second := offsetIn(a), offsetIn(b)
	// Nothing may move the stack between these two reads.
	at := uintptr(0)
	if unsafe.Sizeof(a) == boxedShape {
		at = unsafe.Sizeof(at)
	}
	return *(*uintptr)(unsafe.Add(unsafe.Pointer(&a), at))+first == *(*uintptr)(unsafe.Add(unsafe.Pointer(&b), at))+second
}

// baseIn returns the address that p holds, or for a cursor that of its slice.
//
//go:nocheckptr
func baseIn[P any](p P) unsafe.Pointer {
	if unsafe.Sizeof(p) == boxedShape {
		return (*boxed)(unsafe.Pointer(&p)).data
	}
	return *(*unsafe.Pointer)(unsafe.Pointer(&p))
}

// offsetIn returns the bytes from a cursor's slice to its element.
//
//go:nocheckptr
func offsetIn[P any](p P) uintptr {
	if unsafe.Sizeof(p) != cursorShape {
		return 0
	}
	return uintptr((*cursorHeader)(unsafe.Pointer(&p)).index) * shapeOf[P]().goSize
}

// NumberIn returns the address that p holds, which need not be one of an object.
func NumberIn[P any](p P) uintptr {
	if unsafe.Sizeof(p) == boxedShape {
		return uintptr(baseIn(p))
	}
	return offsetIn(p) + *(*uintptr)(unsafe.Pointer(&p))
}

// AddressIn returns the address that p holds, to be followed.
//
//go:nocheckptr
func AddressIn[P any](p P) unsafe.Pointer {
	if unsafe.Sizeof(p) == cursorShape {
		if cursor := (*cursorHeader)(unsafe.Pointer(&p)); cursor.index != 0 {
			if uint(cursor.index) >= uint(cursor.base.len) {
				return guard
			}
			return unsafe.Add(cursor.base.data, offsetIn(p))
		}
	}
	return baseIn(p)
}

// shape describes one type of pointer.
type shape struct {
	pointer reflect.Type
	// The type of a slice of its elements, or nil for raw memory.
	slice         reflect.Type
	goSize, cSize uintptr
	hasPointers   bool
	hasTail       bool
}

// isLikeC reports whether the elements can be treated as C's bytes.
func (s *shape) isLikeC() bool { return !s.hasPointers && s.goSize == s.cSize }

// withTail is a pointer to a struct that elements follow in its block.
type withTail[P any] interface{ NewWithTail(size uint64) P }

var (
	shapes sync.Map
	// recentShapes spares most calls the map.
	recentShapes [256]atomic.Pointer[shape]
)

// typeAddress tells types apart without the call that comparing interfaces takes.
func typeAddress(t reflect.Type) uintptr { return uintptr((*boxed)(unsafe.Pointer(&t)).data) }

func shapeOf[P any]() *shape {
	pointer := reflect.TypeFor[P]()
	recent := &recentShapes[typeAddress(pointer)/32%uintptr(len(recentShapes))]
	if known := recent.Load(); known != nil && typeAddress(known.pointer) == typeAddress(pointer) {
		return known
	}
	known, isKnown := shapes.Load(pointer)
	if !isKnown {
		made := newShape(pointer)
		_, made.hasTail = any(Nil[P]()).(withTail[P])
		known, _ = shapes.LoadOrStore(pointer, made)
	}
	recent.Store(known.(*shape))
	return known.(*shape)
}

func newShape(pointer reflect.Type) *shape {
	var element reflect.Type
	switch pointer.Kind() {
	case reflect.Pointer, reflect.Slice:
		element = pointer.Elem()
	case reflect.Struct:
		element = pointer.Field(0).Type.Elem()
	default:
		return &shape{pointer: pointer}
	}
	size, _, hasPointers := layoutInC(element)
	return &shape{pointer, reflect.SliceOf(element), element.Size(), size, hasPointers, false}
}

// layoutInC returns the size and alignment that a translated type has in C, where each pointer is one word.
func layoutInC(t reflect.Type) (size, align uintptr, hasPointers bool) {
	switch kind := t.Kind(); {
	case kind == reflect.Array:
		size, align, hasPointers = layoutInC(t.Elem())
		return size * uintptr(t.Len()), align, hasPointers
	case kind == reflect.Struct && !t.Implements(reflect.TypeFor[interface{ isPointer() }]()):
		align = 1
		isUnion := t.NumField() > 0 && t.Field(0).Type == reflect.TypeFor[Union]()
		for i := range t.NumField() {
			fieldSize, fieldAlign, holdsPointers := layoutInC(t.Field(i).Type)
			if isUnion {
				size = max(size, fieldSize)
			} else {
				size = (size+fieldAlign-1)&^(fieldAlign-1) + fieldSize
			}
			align, hasPointers = max(align, fieldAlign), hasPointers || holdsPointers
		}
		if declared, isDeclared := sizesInC.Load(t); isDeclared {
			return declared.(uintptr), align, hasPointers
		}
		return (size + align - 1) &^ (align - 1), align, hasPointers
	case kind > reflect.Complex128:
		return 8, 8, true
	default:
		return t.Size(), uintptr(t.Align()), false
	}
}

func (Cursor[T]) isPointer() {}
func (View[T]) isPointer()   {}

// pointerAt returns a pointer to the first of count elements.
//
//go:nocheckptr
func pointerAt[P any](first unsafe.Pointer, count, capacity uint64) P {
	header := cursorHeader{base: sliceHeader{first, int(count), int(capacity)}}
	return *(*P)(unsafe.Pointer(&header))
}

// make returns room for count elements.
func (s *shape) make(count uint64) unsafe.Pointer {
	switch {
	case !s.hasPointers:
		return unsafe.Pointer(First(Make[byte](count * uint64(s.goSize))))
	case count == 1:
		return reflect.New(s.slice.Elem()).UnsafePointer()
	default:
		return reflect.MakeSlice(s.slice, int(count), int(count)).UnsafePointer()
	}
}

// view returns count elements as a value through which the collector sees them change.
func (s *shape) view(first unsafe.Pointer, count uint64) reflect.Value {
	return reflect.SliceAt(s.slice.Elem(), first, int(count))
}

// Allocate is calloc of size bytes, as C counts them.
func Allocate[P any](size uint64) P {
	// The commonest raw pointer is known without looking its shape up.
	if _, isRaw := any((*P)(nil)).(*unsafe.Pointer); isRaw {
		return pointerAt[P](Malloc(size), 0, 0)
	}
	s := shapeOf[P]()
	if s.slice == nil {
		return pointerAt[P](Malloc(size), 0, 0)
	}
	if s.hasTail {
		return any(Nil[P]()).(withTail[P]).NewWithTail(size)
	}
	count := Count(size, uint64(s.cSize))
	if !available(count, uint64(s.goSize)) {
		return Nil[P]()
	}
	capacity := alignedCapacity(count, uint64(s.goSize))
	if s.goSize >= blockAlign && s.hasPointers {
		capacity = max(count, 1)
	}
	return pointerAt[P](s.make(capacity), count, capacity)
}

// Reallocate is realloc. Like Resize, it makes room ahead.
//
//go:nocheckptr
func Reallocate[P any](p P, size uint64) P {
	s := shapeOf[P]()
	if s.slice == nil {
		return pointerAt[P](Realloc(AddressIn(p), size), 0, 0)
	}
	if IsNil(p) {
		return Allocate[P](size)
	}
	old, count := (*sliceHeader)(unsafe.Pointer(&p)), Count(size, uint64(s.cSize))
	room := uint64(old.cap)
	switch {
	case isUnbounded(room, s.goSize):
		block := Realloc(AddressIn(p), size)
		if block == nil {
			return Nil[P]()
		}
		return unboundedAt[P](block, s.goSize)
	case count == 0:
		forget(uintptr(old.data))
		return Nil[P]()
	case count <= room && (count >= room/4 || uintptr(room)*s.goSize < minShrunk):
		return pointerAt[P](old.data, count, room)
	}
	capacity := count
	if count > room {
		capacity = max(count, room+room/2)
	}
	if !available(capacity, uint64(s.goSize)) {
		return Nil[P]()
	}
	block := s.make(capacity)
	s.copy(block, old.data, min(count, uint64(old.len)))
	forget(uintptr(old.data))
	return pointerAt[P](block, count, capacity)
}

func (s *shape) copy(to, from unsafe.Pointer, count uint64) {
	if s.hasPointers {
		reflect.Copy(s.view(to, count), s.view(from, count))
	} else {
		copy(bytesAt(to, int(count*uint64(s.goSize))), bytesAt(from, int(count*uint64(s.goSize))))
	}
}

// elements counts those in size bytes, which must be whole ones.
func (s *shape) elements(size uint64) uint64 {
	if size%uint64(s.cSize) != 0 {
		panic("a copy or fill ends inside an element of " + s.slice.String() + "; translate with --pointers raw")
	}
	return size / uint64(s.cSize)
}

// CopyBytes is memmove.
func CopyBytes[P, Q any](to P, from Q, size uint64) P {
	if s := shapeOf[P](); !s.isLikeC() && size > 0 {
		s.copy(AddressIn(to), AddressIn(from), s.elements(size))
	} else {
		copy(bytesAt(AddressIn(to), int(size)), bytesAt(AddressIn(from), int(size)))
	}
	return to
}

// FillBytes is memset. Elements with pointers can only be cleared, and the last of a new block in part.
func FillBytes[P any](p P, value int32, size uint64) P {
	if s := shapeOf[P](); !s.isLikeC() && size > 0 {
		s.view(AddressIn(p), Count(size, uint64(s.cSize))).Clear()
	} else {
		Memset(AddressIn(p), value, size)
	}
	return p
}

// pointerOfOtherType returns a P to the same memory. If Go may lay that out differently from C, the result
// can be passed on or dropped, but faults when it is followed.
func pointerOfOtherType[P any](pointer any) P {
	wanted, address := shapeOf[P](), unsafe.Add(guard, smallNumbers)
	if given := reflect.TypeOf(pointer); given.Kind() == reflect.Pointer || given.Kind() == reflect.Slice {
		if wanted.slice != nil && wanted.isLikeC() && newShape(given).isLikeC() {
			address = ArgumentAs[unsafe.Pointer](pointer)
		}
	} else if number := ArgumentBits(pointer); number-1 < smallNumbers-1 {
		address = unsafe.Pointer(Word[byte](number).Held())
	}
	if wanted.pointer.Kind() == reflect.Interface {
		return any((*byte)(address)).(P)
	}
	length := unboundedBytes / uint64(max(wanted.goSize, 1))
	return pointerAt[P](address, length, length)
}
