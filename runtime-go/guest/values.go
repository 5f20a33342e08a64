package guest

// Go's strings, slices and interface values in the shapes that the translation takes.

import (
	"reflect"
	"slices"
	"strings"
	"unique"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

var nullText = [1]byte{}

// NullText stands for a null pointer. It is known by its address, so no text from elsewhere is it.
var NullText = unsafe.String(&nullText[0], 1)

func isNullText(text string) bool { return unsafe.StringData(text) == &nullText[0] }

// Terminated returns a copy of text with a NUL behind it.
func Terminated(text string) []byte {
	if isNullText(text) {
		return nil
	}
	return append(append(make([]byte, 0, len(text)+1), text...), 0)
}

// Bytes returns the memory of text, which must not be written.
func Bytes(text string) []byte {
	switch {
	case isNullText(text):
		return nil
	case text == "":
		return nullText[:0]
	}
	return libc.Bytes(text)
}

// BeforeNUL returns as much of text as C would see.
func BeforeNUL(text string) string {
	text, _, _ = strings.Cut(text, "\x00")
	return text
}

// HasNUL reports whether C would find the end of buffer.
func HasNUL[T libc.Integer](buffer []T) bool { return slices.Contains(buffer, 0) }

// WithNUL returns buffer if C would find its end, and else a copy with a NUL behind it.
func WithNUL[T libc.Integer](buffer []T) []T {
	if buffer == nil || HasNUL(buffer) {
		return buffer
	}
	return append(slices.Clip(buffer), 0)
}

// CopyBack brings back what the library has written to the result of WithNUL.
func CopyBack[T comparable](buffer, ended []T) {
	if len(ended) > len(buffer) && !slices.Equal(buffer, ended[:len(buffer)]) {
		copy(buffer, ended)
	}
}

// View returns the count elements at first.
func View[T any, N libc.Integer](first *T, count N) []T {
	if first == nil {
		return nil
	}
	return unsafe.Slice(first, max(count, 0))
}

// Prefix returns the first count elements, or as many as there are.
func Prefix[T any, N libc.Integer](elements []T, count N) []T {
	return slices.Clip(elements[:min(uint64(max(count, 0)), uint64(len(elements)))])
}

// Copy returns the elements in memory of Go's.
func Copy[T any](elements []T) []T { return slices.Clone(elements) }

// One returns the variable at p, if any, as a slice.
func One[T any](p *T) []T { return View(p, 1) }

// Map converts each element.
func Map[T, U any](elements []T, convert func(T) U) []U {
	if elements == nil {
		return nil
	}
	converted := make([]U, len(elements), len(elements)+1)
	for i, element := range elements {
		converted[i] = convert(element)
	}
	return converted
}

// Update brings back what the library has stored in the result of Map.
func Update[T, U any](elements []T, entries []U, convert func(old T, entry U) T) {
	for i, old := range elements {
		elements[i] = convert(old, entries[i])
	}
}

// Ended returns the result of Map with a null pointer behind it.
func Ended[T any](elements []T) []T { return elements[:cap(elements)] }

// Box is what a void pointer points to when it carries a caller's value.
type Box struct{ value any }

// Boxed returns value in a new box, or nil for nil.
func Boxed(value any) *Box {
	if value == nil {
		return nil
	}
	return &Box{value}
}

// SharedBox is Boxed for a library that compares the pointers: equal values get one box.
func SharedBox(value any) *Box {
	if value == nil || !reflect.ValueOf(value).Comparable() {
		return Boxed(value)
	}
	handle := unique.Make(Box{value})
	return *(**Box)(unsafe.Pointer(&handle))
}

// Unboxed returns the value in a box.
func Unboxed(box *Box) any {
	if box == nil {
		return nil
	}
	return box.value
}
