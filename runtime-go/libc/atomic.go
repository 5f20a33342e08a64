package libc

// C's atomics on any type without pointers to Go's memory, all sequentially consistent. An aligned
// object of 4 or 8 bytes uses sync/atomic directly, and one of 1 or 2 bytes swaps the 4 bytes around
// it. Any other takes a lock chosen by its address. Go compiles a copy for each size of T, in which
// the tests of size are constant.

import (
	"sync"
	"sync/atomic"
	"unsafe"

	"cxgo-rs/runtime-go/cnum"
	"cxgo-rs/runtime-go/internal/offheap"
)

type atomicInteger interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~int | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uint | ~uintptr
}

var (
	atomicLocks [61]sync.Mutex
	fenceWord   atomic.Uint32
)

func atomicLock(p unsafe.Pointer) *sync.Mutex {
	return &atomicLocks[uintptr(p)%uintptr(len(atomicLocks))]
}

// lockFree reports whether *p has a machine word's size, or a fraction of it, and that alignment.
func lockFree[T any](p *T) bool {
	size := unsafe.Sizeof(*p)
	return size <= 8 && size&(size-1) == 0 && uintptr(unsafe.Pointer(p))&(size-1) == 0
}

// fromBits undoes cnum.LowBits.
func fromBits[T any](bits uint64) T { return *(*T)(unsafe.Pointer(&bits)) }

// enclosingWord returns the aligned 4 bytes around p, and p's place in them in bits.
//
//go:nocheckptr
func enclosingWord(p unsafe.Pointer) (word *uint32, shift uintptr) {
	offset := uintptr(p) & 3
	return (*uint32)(unsafe.Add(p, -int(offset))), 8 * offset
}

func loadBits(p unsafe.Pointer, size uintptr) uint64 {
	if size == 8 {
		return offheap.LoadUint64((*uint64)(p))
	}
	word, shift := enclosingWord(p)
	return uint64(offheap.LoadUint32(word)>>shift) & (1<<(8*size) - 1)
}

func swapBitsIfEqual(p unsafe.Pointer, size uintptr, old, replacement uint64) bool {
	if size == 8 {
		return offheap.CompareAndSwapUint64((*uint64)(p), old, replacement)
	}
	word, shift := enclosingWord(p)
	neighbours := offheap.LoadUint32(word) &^ uint32((uint64(1)<<(8*size)-1)<<shift)
	return offheap.CompareAndSwapUint32(word, neighbours|uint32(old<<shift), neighbours|uint32(replacement<<shift))
}

// AtomicLoad returns *p.
func AtomicLoad[T any](p *T) T {
	switch {
	case unsafe.Sizeof(*p) == 4 && lockFree(p):
		return fromBits[T](uint64(offheap.LoadUint32((*uint32)(unsafe.Pointer(p)))))
	case lockFree(p):
		return fromBits[T](loadBits(unsafe.Pointer(p), unsafe.Sizeof(*p)))
	}
	lock := atomicLock(unsafe.Pointer(p))
	lock.Lock()
	v := *p
	lock.Unlock()
	return v
}

// AtomicStore sets *p to v.
func AtomicStore[T any](p *T, v T) { AtomicExchange(p, v) }

// AtomicExchange sets *p to v and returns the old value.
func AtomicExchange[T any](p *T, v T) T {
	switch {
	case unsafe.Sizeof(v) == 4 && lockFree(p):
		return fromBits[T](uint64(offheap.SwapUint32((*uint32)(unsafe.Pointer(p)), uint32(cnum.LowBits(v)))))
	case unsafe.Sizeof(v) == 8 && lockFree(p):
		return fromBits[T](offheap.SwapUint64((*uint64)(unsafe.Pointer(p)), cnum.LowBits(v)))
	}
	return AtomicUpdate(p, func(T) T { return v })
}

// AtomicCompareExchange sets *p to desired if its bytes equal *expected's, and otherwise copies *p
// to *expected. It never fails spuriously.
func AtomicCompareExchange[T any](p, expected *T, desired T) bool {
	size := unsafe.Sizeof(desired)
	if !lockFree(p) {
		lock := atomicLock(unsafe.Pointer(p))
		lock.Lock()
		defer lock.Unlock()
		if unsafe.String((*byte)(unsafe.Pointer(p)), size) != unsafe.String((*byte)(unsafe.Pointer(expected)), size) {
			copy(unsafe.Slice((*byte)(unsafe.Pointer(expected)), size), unsafe.Slice((*byte)(unsafe.Pointer(p)), size))
			return false
		}
		*p = desired
		return true
	}
	old := cnum.LowBits(*expected)
	for !swapBitsIfEqual(unsafe.Pointer(p), size, old, cnum.LowBits(desired)) {
		if current := loadBits(unsafe.Pointer(p), size); current != old {
			*expected = fromBits[T](current)
			return false
		}
	}
	return true
}

// AtomicUpdate sets *p to change(*p) and returns the old value. It may call change more than once,
// and holds no lock meanwhile.
func AtomicUpdate[T any](p *T, change func(T) T) T {
	old := AtomicLoad(p)
	for !AtomicCompareExchange(p, &old, change(old)) {
	}
	return old
}

// AtomicFetchAdd adds v to *p and returns the old value.
func AtomicFetchAdd[T atomicInteger](p *T, v T) T {
	switch {
	case unsafe.Sizeof(v) == 4 && lockFree(p):
		return T(offheap.AddUint32((*uint32)(unsafe.Pointer(p)), uint32(v))) - v
	case unsafe.Sizeof(v) == 8 && lockFree(p):
		return T(offheap.AddUint64((*uint64)(unsafe.Pointer(p)), uint64(v))) - v
	}
	return AtomicUpdate(p, func(old T) T { return old + v })
}

// AtomicFetchSub subtracts v from *p and returns the old value.
func AtomicFetchSub[T atomicInteger](p *T, v T) T { return AtomicFetchAdd(p, -v) }

// AtomicFetchAnd sets *p to *p & v and returns the old value.
func AtomicFetchAnd[T atomicInteger](p *T, v T) T {
	return AtomicUpdate(p, func(old T) T { return old & v })
}

// AtomicFetchOr sets *p to *p | v and returns the old value.
func AtomicFetchOr[T atomicInteger](p *T, v T) T {
	return AtomicUpdate(p, func(old T) T { return old | v })
}

// AtomicFetchXor sets *p to *p ^ v and returns the old value.
func AtomicFetchXor[T atomicInteger](p *T, v T) T {
	return AtomicUpdate(p, func(old T) T { return old ^ v })
}

// AtomicFetchNand sets *p to ~(*p & v) and returns the old value.
func AtomicFetchNand[T atomicInteger](p *T, v T) T {
	return AtomicUpdate(p, func(old T) T { return ^(old & v) })
}

// Synchronize is a full fence. Go has none, so all fences write one word, which orders them.
func Synchronize() { fenceWord.Add(1) }

// AtomicFence is a full fence for every memory order but the relaxed one, 0.
func AtomicFence(order int32) {
	if order != 0 {
		Synchronize()
	}
}
