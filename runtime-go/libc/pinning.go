package libc

// Go's objects whose addresses C sees as numbers.

import (
	"sync"
	"sync/atomic"
	"unsafe"
)

// Pin returns the pointer p, and keeps its object off the stack, where its address could change.
func Pin[P any](p P) P {
	if neverTrue {
		pinned = p
	}
	return p
}

var pinned any

// Remember is Pin for an address that tells its object from others. The object lives until Discard or
// Resize is given it, so no other can get its address.
func Remember[P any](p P) P {
	RememberAddress(uintptr(baseIn(Pin(p))))
	return p
}

var remembered struct {
	sync.Mutex
	objects map[uintptr]unsafe.Pointer
	isUsed  atomic.Bool
}

// RememberAddress is Remember for the address of an object that is off the stack, or of raw memory.
func RememberAddress(address uintptr) {
	base, _, _ := findObject(address, 0, 0)
	if base == 0 {
		return
	}
	remembered.Lock()
	defer remembered.Unlock()
	if remembered.objects == nil {
		remembered.objects = map[uintptr]unsafe.Pointer{}
		remembered.isUsed.Store(true)
	}
	remembered.objects[base] = Pointer(base)
}

func liesInGoObject(address uintptr) bool {
	base, _, _ := findObject(address, 0, 0)
	return base != 0
}

func forget(address uintptr) {
	if remembered.isUsed.Load() {
		base, _, _ := findObject(address, 0, 0)
		remembered.Lock()
		defer remembered.Unlock()
		delete(remembered.objects, base)
	}
}

// noBytes has the address that Go gives every empty object.
var noBytes = new(struct{})

// Discard is free for a pointer of any shape, whose block may be Go's or Malloc's.
func Discard[P any](p P) {
	switch block := AddressIn(Pin(p)); {
	case block == nil || block == guard || block == unsafe.Pointer(noBytes):
	case liesInGoObject(uintptr(block)):
		forget(uintptr(block))
	default:
		Free(block)
	}
}
