package libc

// C's function pointers are top-level Go functions, whose values are addresses
// in read-only data. Go passes a pointer and a word in the same register, so a
// function can be called through a type that has one in place of the other.

import "unsafe"

// FuncWord returns the identity of a top-level function, or 0 for nil.
func FuncWord[F any](function F) uintptr { return *(*uintptr)(unsafe.Pointer(&function)) }

// AsFunc returns the function that FuncWord gave word for.
func AsFunc[F any](word uintptr) F { return *(*F)(unsafe.Pointer(&word)) }

// CastFunc returns function with the type F.
func CastFunc[F, G any](function G) F { return *(*F)(unsafe.Pointer(&function)) }
