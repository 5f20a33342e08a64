package guest

// Raw pointers are lent Go's own memory, which does not move once it is on the heap. The translation
// may hold such an address as a word or in raw memory, where the collector does not see it. So a loan is kept alive here:
// for the call, or if the library may keep it, until a sweep finds no word that points into it.

import (
	"runtime"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// Term says how long the library may keep what it is lent.
type Term uint8

const (
	// Kept is until a sweep finds that nothing points to it.
	Kept Term = 0
	// KeptWritten is the same, for memory that may hold other loans.
	KeptWritten Term = 1
	// Lasting is for ever, since the library may keep it where no sweep looks.
	Lasting Term = 2 | KeptWritten
)

// unsized is the room of a loan that is only known by a pointer.
const unsized = ^uintptr(0)

// loan does not change once others can see it.
type loan struct {
	start unsafe.Pointer
	size  uintptr // what the library was given
	room  uintptr // how far the allocation is known to go on
	term  Term
}

// Lend returns the first element, and keeps the elements off the stack. They must be passed to
// KeepAlive after the call.
func Lend[T any](elements []T) *T {
	first := unsafe.SliceData(elements)
	libc.Escape(unsafe.Pointer(first))
	return first
}

// LendPointer is Lend for a pointer, a closure or an unsafe.Pointer.
func LendPointer[P any](p P) P {
	libc.Escape(libc.Address(p))
	return p
}

// KeepAlive ends the loan of a slice, a string or a pointer.
func KeepAlive[S any](lent S) { runtime.KeepAlive(libc.Address(lent)) }

// Keep is Lend for elements that the library may keep. The call must be Busy.
func Keep[T any](term Term, elements []T) *T {
	first, size := unsafe.SliceData(elements), unsafe.Sizeof(elements[0])
	loans.keep(loan{unsafe.Pointer(first), uintptr(len(elements)) * size, uintptr(cap(elements)) * size, term})
	return first
}

// KeepPointer is Keep for a pointer, which may be to one element of many.
func KeepPointer[T any](term Term, p *T) *T {
	loans.keep(loan{unsafe.Pointer(p), unsafe.Sizeof(*p), unsized, term})
	return p
}

// KeepAddress is Keep for memory of no known type or size.
func KeepAddress(term Term, p unsafe.Pointer) unsafe.Pointer {
	loans.keep(loan{p, 0, unsized, term})
	return p
}

// KeepOpaque is Keep for a closure or a pointer that the library cannot look into.
func KeepOpaque[P any](term Term, p P) P {
	loans.keep(loan{libc.Address(p), 0, 0, term})
	return p
}

// Inside returns an address that the library gives, unless that is the very end of a loan. The
// collector would take such a pointer for one to the next object, so it gets a stand-in.
func Inside[W ~uintptr](address W) W {
	if !libc.Lent.Covers(uintptr(address)) || !loans.endsAt(uintptr(address)) {
		return address
	}
	return libc.Within(address, 0)
}

// Rest returns what is left of a slice after the library has moved a pointer to address. If that
// lies elsewhere, the result has count elements. The stack must not move while address is a number.
//
//go:nosplit
func Rest[T any, N libc.Integer](whole []T, address uintptr, count N) []T {
	size := unsafe.Sizeof(whole[0])
	if offset := address - uintptr(unsafe.Pointer(unsafe.SliceData(whole))); offset <= uintptr(len(whole))*size {
		return whole[offset/size:]
	}
	return View((*T)(libc.Pointer(Inside(address))), count)
}
