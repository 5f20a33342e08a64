package libc

// Go's own memory, where C uses malloc and its kin.

import (
	"math"
	"math/bits"
	"slices"
	"sync"
	"unsafe"
)

// largeAllocation is the size from which Make asks the system first, since Go
// dies where malloc would return null.
const largeAllocation = 1 << 30

// Make returns count zeroed elements, or nil if they cannot be had. Like malloc's, the block has an
// address of its own even if it is empty, and that is a multiple of 16. One with pointers may
// only be at a multiple of 8.
//
//go:noinline
func Make[T any, I Integer](count I) []T {
	size := uint64(unsafe.Sizeof(*new(T)))
	if !available(uint64(count), size) {
		return nil
	}
	return make([]T, count, alignedCapacity(uint64(count), size))
}

// Realigned returns a new block, or a copy of it, at a multiple of 16 even if it has pointers.
func Realigned[T any](block []T) []T {
	// Go puts a word in front of a middling block with pointers, and of none that is as large as this.
	const largeBlock = 32 << 10
	var aligned []T
	switch count := len(block); {
	case uintptr(Address(block))%blockAlign == 0:
		return block
	case count <= 1:
		aligned = new(struct {
			_     uint64
			block [1]T
		}).block[:count]
	default:
		aligned = make([]T, count, count+largeBlock/int(unsafe.Sizeof(block[0])))[:count:count]
	}
	copy(aligned, block)
	return aligned
}

// alignedCapacity makes a block's size a multiple of 16, which Go then aligns it to.
func alignedCapacity(count, size uint64) uint64 {
	unit := 16 >> min(bits.TrailingZeros64(size), 4)
	return (max(count, 1) + uint64(unit) - 1) &^ uint64(unit-1)
}

// Product returns a * b, or a size that nothing can allocate if that overflows.
func Product[A, B Integer](a A, b B) uint64 {
	if high, low := bits.Mul64(uint64(a), uint64(b)); high == 0 {
		return low
	}
	return math.MaxUint64
}

// MakeOr is a call of wrapper, a malloc that handles its own failure, for count elements of size bytes in C.
// Only a request that fails is handed to it.
func MakeOr[T any, I Integer, R any](count I, size uint64, wrapper func(uint64) R) []T {
	bytes := uint64(count) * size
	block := Make[T](Count(bytes, size))
	if block == nil {
		wrapper(bytes)
	}
	return block
}

// ResizeOr is MakeOr for a realloc.
func ResizeOr[T any, I Integer, R any](s []T, count I, size uint64, wrapper func(unsafe.Pointer, uint64) R) []T {
	bytes := uint64(count) * size
	block := Resize(s, Count(bytes, size))
	if block == nil {
		wrapper(StandIn(s), bytes)
	}
	return block
}

// StandIn returns raw memory for an allocator's wrapper to resize in place of block, after Resize has failed.
func StandIn[P any](block P) unsafe.Pointer {
	if IsNil(block) {
		return nil
	}
	return Malloc(1)
}

// Freed returns what is left of s after free: nothing but whether it was nil.
func Freed[T any](s []T) []T {
	if s == nil {
		return nil
	}
	return []T{}
}

// FreedObject is Freed for one object.
func FreedObject[T any](p *T) *T {
	if p == nil {
		return nil
	}
	return (*T)(guard)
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

// minShrunk is the size from which a block that shrinks to a fraction is worth moving.
const minShrunk = 256

// Resize is realloc: it returns count elements that start with those of s.
// Capacity grows geometrically, so growing by one at a time takes linear time.
func Resize[T any, I Integer](s []T, count I) []T {
	switch {
	case s == nil:
		return Make[T](count)
	case isUnbounded(uint64(cap(s)), unsafe.Sizeof(s[0])):
		return Unbounded((*T)(Reallocarray(unsafe.Pointer(First(s)), uint64(count), uint64(unsafe.Sizeof(s[0])))))
	case count == 0:
		forget(uintptr(Address(s)))
		return nil
	case uint64(count) < uint64(cap(s))/4 && uintptr(cap(s))*unsafe.Sizeof(s[0]) >= minShrunk:
		smaller := Make[T](count)
		copy(smaller, s)
		forget(uintptr(Address(s)))
		return smaller
	case uint64(count) <= uint64(cap(s)):
		return s[:count]
	case !available(uint64(count), uint64(unsafe.Sizeof(s[0]))):
		return nil
	}
	forget(uintptr(Address(s)))
	return slices.Grow(s, int(count)-len(s))[:count]
}

// Clone is strdup. It is aligned as a block from Make is.
//
//go:noinline
func Clone[S any](text S) []byte {
	source := Text(text)
	clone := make([]byte, len(source)+1, alignedCapacity(uint64(len(source))+1, 1))
	copy(clone, source)
	return clone
}

// First returns a pointer to the start of s, which may be nil or empty.
func First[T any](s []T) *T { return unsafe.SliceData(s) }

// Skip returns s without its first n elements, of which it may have fewer.
func Skip[T any, I Integer](s []T, n I) []T {
	if uint(n) <= uint(len(s)) {
		return s[n:]
	}
	return *(*[]T)(unsafe.Pointer(&outside))
}

// Widen returns the elements of an array member with those that would fit in the members before and
// after it, which C's pointers may go on to.
//
//go:nocheckptr
func Widen[T any](s []T, before, after int) []T {
	if s == nil {
		return nil
	}
	header := sliceHeader{unsafe.Pointer(Sub(First(s), before)), before + len(s) + after, before + len(s) + after}
	return *(*[]T)(unsafe.Pointer(&header))
}

// From returns the tail of s that starts at p, or nil if p is.
func From(s []byte, p *byte) []byte {
	if p == nil {
		return nil
	}
	return s[Diff(p, First(s)):]
}

// One returns the variable at p as a slice, or nil if p is.
func One[T any](p *T) []T {
	if p == nil {
		return nil
	}
	return unsafe.Slice(p, 1)
}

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
