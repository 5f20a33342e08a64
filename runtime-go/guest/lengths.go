package guest

// Checks that keep the library inside a caller's slice.

import (
	"fmt"
	"math"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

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

// ByteLength returns the size of the elements.
func ByteLength[T any](elements []T) int { return len(elements) * int(unsafe.Sizeof(elements[0])) }

// isUnknown reports whether count is C's usual way to say that a NUL ends the text.
func isUnknown[N libc.Integer](count N) bool { return count < 0 || uint64(count) == math.MaxUint64 }

// Holds panics unless the argument called name, which has this length, has count elements.
func Holds[N libc.Integer](name string, length int, count N) {
	if uint64(count) > uint64(length) {
		exceeds(name, length, count)
	}
}

// HasRoom is Holds for an output, whose largest size is no way to say that a NUL ends it.
func HasRoom[N libc.Integer](name string, length int, count N) {
	if count > 0 && uint64(count) > uint64(length) {
		tooShort(name, length, float64(count))
	}
}

func exceeds[N libc.Integer](name string, length int, count N) {
	if !isUnknown(count) {
		tooShort(name, length, float64(count))
	}
}

// Needs is Holds for a count that is computed, and so could overflow as an integer.
func Needs(name string, length int, count float64) {
	if count > float64(length) {
		tooShort(name, length, count)
	}
}

//go:noinline
func tooShort(name string, length int, count float64) {
	panic(fmt.Sprintf("%s has a length of %d, and the C library would use %.0f", name, length, count))
}

// CountedText returns the memory of text, or a copy with a NUL if count does not say where it ends.
func CountedText[N libc.Integer](text string, count N) []byte {
	if count > 0 && uint64(count) <= uint64(len(text)) {
		return Bytes(text)
	}
	return Terminated(text)
}

// Counted returns input as it is, unless count says that a NUL ends it.
func Counted[T, N libc.Integer](input []T, count N) []T {
	if isUnknown(count) {
		return WithNUL(input)
	}
	return input
}
