package libc

// Variadic arguments. C reads an argument as whatever type the callee names,
// so they are read here by their bytes and never by their exact Go type.
// Package reflect would make every argument escape, so this file reads the
// first words of Go's type descriptor itself.

import (
	"reflect"
	"unsafe"
)

// VaList is C's va_list.
type VaList struct {
	arguments []any
	next      int
}

// VaStart returns a list that reads arguments.
func VaStart(arguments []any) *VaList { return &VaList{arguments: arguments} }

// Copy returns a list that reads on from the same place.
func (l *VaList) Copy() *VaList {
	duplicate := *l
	return &duplicate
}

// Rest returns the arguments that are not read yet.
func (l *VaList) Rest() []any { return l.arguments[l.next:] }

// Next reads one argument as it was passed, or nil when there is none.
func (l *VaList) Next() any {
	if l.next >= len(l.arguments) {
		return nil
	}
	l.next++
	return l.arguments[l.next-1]
}

// VaArg reads the next argument as a T, or zero when there is none.
func VaArg[T any](list *VaList) T { return ArgumentAs[T](list.Next()) }

// VaPointer reads the next argument as one of Go's pointers.
func VaPointer[P any](list *VaList) P {
	argument := list.Next()
	if pointer, isOwn := argument.(P); isOwn || ArgumentBits(argument) == 0 {
		return pointer
	}
	return pointerOfOtherType[P](argument)
}

// VaAddress reads the next argument, a pointer of any type, as a void *.
func VaAddress(list *VaList) any { return Any(ArgumentAs[*byte](list.Next())) }

type typeDescriptor struct {
	size, pointerBytes uintptr
	_                  [7]byte
	kind               byte
}

// The values of reflect.Kind that need more than a copy of their bytes.
const (
	kindMask    = 31
	kindInt8    = 3
	kindInt16   = 4
	kindFloat32 = 13
	kindString  = 24
)

// boxed is the layout of an interface value.
type boxed struct {
	descriptor *typeDescriptor
	data       unsafe.Pointer // the value itself if it is one pointer, else its address
}

func (t *typeDescriptor) isOnePointer() bool { return t.size == 8 && t.pointerBytes == 8 }

func isTextCursor(argument any) bool {
	_, isCursor := argument.(Cursor[byte])
	return isCursor
}

// ArgumentAs reads the leading bytes of a variadic argument as a T. Bytes that
// the argument lacks are zero.
func ArgumentAs[T any](argument any) T {
	box := *(*boxed)(unsafe.Pointer(&argument))
	// The word lets a T that is smaller than a pointer be written as one.
	var result struct {
		value T
		_     uintptr
	}
	switch t := box.descriptor; {
	case t == nil:
	case t.isOnePointer() && isHeld(box.data) && isInteger[T]():
		*(*uint64)(unsafe.Pointer(&result)) = ArgumentBits(argument)
	case t.isOnePointer() && unsafe.Sizeof(result.value) <= 8:
		return *(*T)(unsafe.Pointer(&box.data))
	case t.size == cursorShape && unsafe.Sizeof(result.value) == 8 && isTextCursor(argument):
		element := argument.(Cursor[byte]).Elem()
		return *(*T)(unsafe.Pointer(&element))
	case t.size >= unsafe.Sizeof(result.value) && !t.isOnePointer():
		return *(*T)(box.data)
	case t.size <= 8:
		*(*uint64)(unsafe.Pointer(&result)) = ArgumentBits(argument)
	default:
		copy(bytesAt(unsafe.Pointer(&result), int(t.size)), bytesAt(box.data, int(t.size)))
	}
	return result.value
}

func isInteger[T any]() bool {
	kind := reflect.TypeFor[T]().Kind()
	return reflect.Int <= kind && kind <= reflect.Uintptr
}

// ArgumentBits returns the register in which x86-64 would pass an argument.
func ArgumentBits(argument any) uint64 {
	box := *(*boxed)(unsafe.Pointer(&argument))
	switch t := box.descriptor; {
	case t == nil || t.size == 0:
		return 0
	case t.isOnePointer():
		return uint64(HeldWord((*byte)(box.data)))
	case t.size == cursorShape && isTextCursor(argument):
		return uint64(argument.(Cursor[byte]).Address())
	case t.size >= 8:
		return *(*uint64)(box.data)
	case t.kind&kindMask == kindFloat32:
		promoted := float64(*(*float32)(box.data))
		return *(*uint64)(unsafe.Pointer(&promoted))
	case t.size == 4:
		return uint64(*(*uint32)(box.data))
	case t.kind&kindMask == kindInt8:
		return uint64(uint32(*(*int8)(box.data)))
	case t.kind&kindMask == kindInt16:
		return uint64(uint32(*(*int16)(box.data)))
	default:
		var bits uint64
		copy(bytesAt(unsafe.Pointer(&bits), 8), bytesAt(box.data, int(t.size)))
		return bits
	}
}

// ArgumentAddress is ArgumentBits for an address that is printed. If that is of one of Go's objects,
// no other may get it.
func ArgumentAddress(argument any) uint64 {
	box := *(*boxed)(unsafe.Pointer(&argument))
	if t := box.descriptor; t != nil && t.pointerBytes != 0 {
		if t.isOnePointer() {
			RememberAddress(uintptr(box.data))
		} else {
			RememberAddress(*(*uintptr)(box.data))
		}
	}
	return ArgumentBits(argument)
}

// Buffer is a variadic argument from Go, whose end counts as a NUL.
type Buffer []byte

// ArgumentChars reads a variadic argument that is a view of any shape.
func ArgumentChars(argument any) Chars {
	if buffer, ok := argument.(Buffer); ok && buffer != nil {
		return Chars{Address(buffer), len(buffer)}
	}
	box := *(*boxed)(unsafe.Pointer(&argument))
	if box.descriptor != nil && box.descriptor.kind&kindMask == kindString {
		return *(*Chars)(box.data)
	}
	return CharsOf(ArgumentAs[unsafe.Pointer](argument))
}
