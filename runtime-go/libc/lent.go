package libc

// Memory of Go's that a library's caller has lent to raw pointers.

import (
	"sync/atomic"
	"unsafe"
)

// Lender knows each loan.
type Lender interface {
	// SizeAt returns how many bytes of a loan follow address.
	SizeAt(address uintptr) (size uintptr, isLent bool)
}

// LentRange spans all that the library could ever have kept.
type LentRange struct {
	low, high atomic.Uintptr
	lender    Lender
}

// Lent is empty in a program.
var Lent LentRange

// Extend must not be called by two goroutines at once.
func (r *LentRange) Extend(start, end uintptr, lender Lender) {
	if r.lender == nil {
		r.lender = lender
		r.low.Store(start)
	}
	if start < r.low.Load() {
		r.low.Store(start)
	}
	if end >= r.high.Load() {
		r.high.Store(end + 1)
	}
}

// Covers reports whether address may lie in a loan or at its end.
func (r *LentRange) Covers(address uintptr) bool {
	return address < r.high.Load() && address >= r.low.Load()
}

// mayHold is the quick test of Free and Realloc, whose block may start with a header before a loan.
func (r *LentRange) mayHold(block unsafe.Pointer) bool {
	return uintptr(block) < r.high.Load() && uintptr(block)+pageSize >= r.low.Load()
}

// holds reports whether a block that the library frees is the collector's to free.
func (r *LentRange) holds(block unsafe.Pointer) bool {
	_, isLent := r.lender.SizeAt(uintptr(block))
	return isLent
}

// moved is Realloc for such a block.
func (r *LentRange) moved(block unsafe.Pointer, size uint64) unsafe.Pointer {
	old, _ := r.lender.SizeAt(uintptr(block))
	moved := Malloc(size)
	if moved != nil {
		copy(bytesAt(moved, int(size)), bytesAt(block, int(old)))
	}
	return moved
}

// Within returns an address of which size bytes will be used. With none, it may be the end of a
// loan, which the collector must not see as a pointer, so a stand-in takes its place.
func Within[W ~uintptr, N Integer](address W, size N) W {
	if size == 0 && address != 0 {
		return W(guard)
	}
	return address
}
