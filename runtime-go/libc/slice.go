package libc

// Go's own memory, where C uses malloc and its kin.

import (
	"slices"
	"sync"
	"unsafe"
)

// largeAllocation is the size from which Make asks the system first, since Go
// dies where malloc would return null.
const largeAllocation = 1 << 30

// Make returns count zeroed elements, or nil if they cannot be had.
func Make[T any, I Integer](count I) []T {
	if !available(uint64(count), uint64(unsafe.Sizeof(*new(T)))) {
		return nil
	}
	return make([]T, count)
}

func available(count, size uint64) bool {
	if count < largeAllocation && count*size < largeAllocation {
		return true
	}
	probe := Calloc(count, size)
	Free(probe)
	return probe != nil
}

// Count returns how many elements of the given size it takes to fill bytes.
func Count(bytes, size uint64) uint64 { return bytes/size + min(bytes%size, 1) }

// Resize is realloc: it returns count elements that start with those of s.
// Capacity grows geometrically, so growing by one at a time takes linear time.
func Resize[T any, I Integer](s []T, count I) []T {
	switch {
	case s == nil:
		return Make[T](count)
	case count == 0:
		return nil
	case uint64(count) <= uint64(cap(s)):
		return s[:count]
	case !available(uint64(count), uint64(unsafe.Sizeof(s[0]))):
		return nil
	}
	return slices.Grow(s, int(count)-len(s))[:count]
}

// Clone is strdup.
func Clone[S any](text S) []byte {
	source := Text(text)
	clone := make([]byte, len(source)+1)
	copy(clone, source)
	return clone
}

// First returns a pointer to the start of s, which may be nil or empty.
func First[T any](s []T) *T { return unsafe.SliceData(s) }

// Elem returns &s[i]. Where i is out of range, the result must not be read.
func Elem[T any, I Integer](s []T, i I) *T {
	if uint(i) < uint(len(s)) {
		return &s[i]
	}
	if int(i) == len(s) {
		return unsafe.SliceData(s)
	}
	return nil
}

// Skip returns s without its first n elements, of which it may have fewer.
func Skip[T any, I Integer](s []T, n I) []T { return s[min(uint(n), uint(len(s))):] }

// From returns the tail of s that starts at p, or nil if p is.
func From(s []byte, p *byte) []byte {
	if p == nil {
		return nil
	}
	return s[Diff(p, First(s)):]
}

// One returns the variable at p as a slice.
func One[T any](p *T) []T { return unsafe.Slice(p, 1) }

// Bytes returns the read-only bytes of a literal.
func Bytes(literal string) []byte { return unsafe.Slice(unsafe.StringData(literal), len(literal)) }

// CharAt returns text[i], where the end of the string counts as its NUL.
func CharAt[I Integer](text string, i I) byte {
	if int(i) == len(text) {
		return 0
	}
	return text[i]
}

// Terminated returns the C string at p with its NUL, or nil.
func Terminated(p *byte) []byte {
	if p == nil {
		return nil
	}
	return unsafe.Slice(p, len(Text(p))+1)
}

var wideLiterals sync.Map

// WideLiteral returns the little-endian units of a wide literal, aligned and off-heap.
func WideLiteral[T any](literal string) []T {
	units, known := wideLiterals.Load(literal)
	if !known {
		units, _ = wideLiterals.LoadOrStore(literal, CString(literal))
	}
	return unsafe.Slice((*T)(unsafe.Pointer(units.(*byte))), len(literal)/int(unsafe.Sizeof(*new(T))))
}

// Sort is qsort: a merge sort that compares in the same order as glibc's.
func Sort[T any](s []T, compare func(a, b *T) int32) {
	if len(s) > 1 {
		mergeSort(s, make([]T, len(s)), compare)
	}
}

// Search is bsearch over the first count elements. It returns the tail of s
// that starts at a match, or nil.
func Search[K, T any, I Integer](key K, s []T, count I, compare func(K, *T) int32) []T {
	for low, high := 0, int(count); low < high; {
		middle := (low + high) / 2
		switch order := compare(key, &s[middle]); {
		case order < 0:
			high = middle
		case order > 0:
			low = middle + 1
		default:
			return s[middle:]
		}
	}
	return nil
}
