package guest

// Go's strings, slices and interface values in the shapes that the translation takes.

import (
	"fmt"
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

// BeforeNUL returns as much of text as C would see.
func BeforeNUL(text string) string {
	text, _, _ = strings.Cut(text, "\x00")
	return text
}

// WithNUL returns buffer if C would find its end, and else a copy with a NUL behind it.
func WithNUL[T libc.Integer](buffer []T) []T {
	if buffer == nil || slices.Contains(buffer, 0) {
		return buffer
	}
	return append(slices.Clip(buffer), 0)
}

// Count returns a length as a C integer, and panics if that cannot hold it.
func Count[N libc.Integer](length int) N {
	if count := N(length); count >= 0 && int(count) == length {
		return count
	}
	panic(fmt.Sprintf("the C library takes the length %d as a %T, which cannot hold it", length, N(0)))
}

// TextLength is len, for text that may be NullText.
func TextLength(text string) int {
	if isNullText(text) {
		return 0
	}
	return len(text)
}

// Holds panics unless a slice of this length has count elements. C often says "unknown" with -1.
func Holds[N libc.Integer](length int, count N) {
	if int64(count) > int64(length) {
		panic(fmt.Sprintf("the C library is told of %d elements in a slice of %d", count, length))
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

// checkArgument refuses the variadic arguments that C has no type for, and Go's memory.
func checkArgument(argument any) {
	switch value := reflect.ValueOf(argument); value.Kind() {
	case reflect.Pointer, reflect.UnsafePointer:
		OffAddress(value.UnsafePointer(), "pass a string, a pointer to a number, or an object of the library's")
	case reflect.Slice, reflect.String, reflect.Map, reflect.Chan, reflect.Func:
		panic(fmt.Sprintf("a %T cannot be a variadic argument of the C library", argument))
	}
}
