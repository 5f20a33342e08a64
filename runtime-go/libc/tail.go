package libc

// Blocks that hold a struct and then elements of another type, as with a flexible array member.

import "unsafe"

type tailed[S, E any] struct {
	tail []E
	head S
}

// NewWithTail returns a struct whose block has size bytes in C, where elements of elementSize start at offset.
// It returns nil if they cannot be had.
func NewWithTail[S, E any](size, offset, elementSize uint64) *S {
	tail := Make[E](max(Count(size-min(size, offset), elementSize), 1))
	if tail == nil {
		return nil
	}
	return &(&tailed[S, E]{tail: tail}).head
}

// TailOf returns the elements behind a struct that NewWithTail has made. Null has none.
//
//go:nocheckptr
func TailOf[E, S any](p *S) []E {
	if p == nil || unsafe.Pointer(p) == guard {
		return *(*[]E)(unsafe.Pointer(&outside))
	}
	return *(*[]E)(unsafe.Add(unsafe.Pointer(p), -int(sliceShape)))
}
