package libc

// Thread-local variables.

import (
	"sync/atomic"
	"unsafe"
)

var threadLocalCount atomic.Uint32

// ThreadLocal is a _Thread_local variable. Its copies are off-heap.
type ThreadLocal[T any] struct {
	main    *T
	index   int
	align   uint64
	initial T
}

// NewThreadLocal returns a variable that starts as initial in each thread.
func NewThreadLocal[T any](initial T) *ThreadLocal[T] { return AlignedThreadLocal(0, initial) }

// AlignedThreadLocal is NewThreadLocal with each copy at a multiple of align.
func AlignedThreadLocal[T any](align uint64, initial T) *ThreadLocal[T] {
	local := &ThreadLocal[T]{index: int(threadLocalCount.Add(1) - 1), align: max(align, cacheLine), initial: initial}
	local.main = local.newCopy()
	return local
}

// Get returns the address of the calling thread's copy.
func (l *ThreadLocal[T]) Get() *T {
	if singleThreaded {
		return l.main
	}
	identity := threadOrMain().Identity()
	if identity == &mainIdentity {
		return l.main
	}
	for len(identity.locals) <= l.index {
		identity.locals = append(identity.locals, nil)
	}
	if identity.locals[l.index] == nil {
		identity.locals[l.index] = unsafe.Pointer(l.newCopy())
	}
	return (*T)(identity.locals[l.index])
}

func (l *ThreadLocal[T]) newCopy() *T {
	value := (*T)(mustAllocate(uint64(unsafe.Sizeof(l.initial)), l.align))
	*value = l.initial
	return value
}
