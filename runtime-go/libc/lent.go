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

// Lent is for Go's heap, and LentStatic for its package-level variables. Both are empty in a program.
var Lent, LentStatic LentRange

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

func (r *LentRange) isEmpty() bool { return r.high.Load() == 0 }

// mayHold is the quick test of Free and Realloc, whose block may start with a header before a loan.
func (r *LentRange) mayHold(block unsafe.Pointer) bool {
	return uintptr(block) < r.high.Load() && uintptr(block)+pageSize >= r.low.Load()
}

// lentSize is the Lender's SizeAt, for a block that the library frees.
func lentSize(block unsafe.Pointer) (size uintptr, isLent bool) {
	if Lent.mayHold(block) {
		return Lent.lender.SizeAt(uintptr(block))
	}
	return LentStatic.lender.SizeAt(uintptr(block))
}

func isLent(block unsafe.Pointer) bool {
	_, isLent := lentSize(block)
	return isLent
}

// moveLent is Realloc for such a block.
func moveLent(block unsafe.Pointer, size uint64) unsafe.Pointer {
	old, _ := lentSize(block)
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
