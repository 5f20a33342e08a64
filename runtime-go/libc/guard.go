package libc

// C may form a pointer to a member of an object that does not exist, as long as it never follows it.
// Go's &p.x and &a[i] panic at once, so such a pointer starts from the guard in place of the object.

import "unsafe"

// guardSize is the reach of a member. Most systems charge nothing for pages that cannot be accessed.
const guardSize = 64 << 20

// The guards stand for objects that are not there: one for null, and one for all others. Go's test
// for nil reads the first byte, so the first bytes can be read. Any write faults, and so does a read
// further on.
var (
	nullGuard = unsafe.Add(Pointer(numberPage), 2*guardFront-16)
	guard     = unsafe.Add(nullGuard, 8)
)

// numberPage lies before the guards. Its addresses stand for the numbers that Go allows in no pointer.
var numberPage = uintptr(mapGuard(2*guardFront, guardSize))

const smallNumbers = 4096

// outside is a slice past the end of its object. The library checks no bounds, so a write has to fault.
var outside = sliceHeader{guard, 0, 0}

// guardFront is a multiple of the page size of every platform.
const guardFront = 64 << 10

// OrGuard returns p, or the guard if p is null or next to null. A pointer before null keeps its
// distance, so that a member's address that is null in C is the guard.
func OrGuard[T any](p *T) *T {
	const before = guardFront - pageSize
	if address := int(uintptr(unsafe.Pointer(p))); uint(address+before) < before+pageSize {
		return (*T)(unsafe.Add(nullGuard, min(address, 0)))
	}
	// Go takes a sum not to be nil. Otherwise it would load from p to check that, and p may be any number.
	return (*T)(unsafe.Add(unsafe.Pointer(p), noOffset))
}

var noOffset int

// OrNil undoes OrGuard for the address of a part, which C may find to be null.
func OrNil[T any](p *T) *T {
	if unsafe.Pointer(p) == nullGuard {
		return nil
	}
	return p
}

// SliceOrNil is OrNil for an array's elements.
func SliceOrNil[T any](s []T) []T {
	if unsafe.Pointer(First(s)) == nullGuard {
		return nil
	}
	return s
}

// ElemOrGuard returns &s[i], or the guard if there is no such element.
func ElemOrGuard[T any, I Integer](s []T, i I) *T {
	if uint(i) < uint(len(s)) {
		return &s[i]
	}
	if s == nil && i == 0 {
		return (*T)(nullGuard)
	}
	return (*T)(guard)
}

// Elem is like ElemOrGuard, but null plus 0 stays null.
func Elem[T any, I Integer](s []T, i I) *T {
	if uint(i) < uint(len(s)) {
		return &s[i]
	}
	if s == nil && i == 0 {
		return nil
	}
	return (*T)(guard)
}
