package guest

// A library whose global variables are the fields of a struct finds that struct through its goroutine's label.

import (
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// EnterWith is Enter for a call that uses these globals.
func EnterWith[T any](globals *T) Call {
	if globals == nil {
		panic("the C library's instance is nil: make one with NewInstance")
	}
	return Call{libc.BeginVisitWith(unsafe.Pointer(globals))}
}

// Globals returns those of the call that is under way.
func Globals[T any]() *T { return (*T)(libc.Globals()) }
