// Package offheap has the operations of sync/atomic for words that may lie outside Go's memory.
// The race detector ignores those, and so would report what they guard.
package offheap

import (
	"sync/atomic"
	"unsafe"
)

// standIns are where the race detector sees the operations.
var standIns [251]atomic.Uint32

func order[T any](p *T) {
	standIns[uintptr(unsafe.Pointer(p))/4%uintptr(len(standIns))].Add(1)
}

// LoadUint32 is atomic.LoadUint32.
func LoadUint32(p *uint32) uint32 {
	if detectsRaces {
		defer order(p)
	}
	return atomic.LoadUint32(p)
}

// SwapUint32 is atomic.SwapUint32.
func SwapUint32(p *uint32, value uint32) uint32 {
	if detectsRaces {
		order(p)
		defer order(p)
	}
	return atomic.SwapUint32(p, value)
}

// AddUint32 is atomic.AddUint32.
func AddUint32(p *uint32, delta uint32) uint32 {
	if detectsRaces {
		order(p)
		defer order(p)
	}
	return atomic.AddUint32(p, delta)
}

// CompareAndSwapUint32 is atomic.CompareAndSwapUint32.
func CompareAndSwapUint32(p *uint32, old, replacement uint32) bool {
	if detectsRaces {
		order(p)
		defer order(p)
	}
	return atomic.CompareAndSwapUint32(p, old, replacement)
}

// LoadUint64 is atomic.LoadUint64.
func LoadUint64(p *uint64) uint64 {
	if detectsRaces {
		defer order(p)
	}
	return atomic.LoadUint64(p)
}

// SwapUint64 is atomic.SwapUint64.
func SwapUint64(p *uint64, value uint64) uint64 {
	if detectsRaces {
		order(p)
		defer order(p)
	}
	return atomic.SwapUint64(p, value)
}

// AddUint64 is atomic.AddUint64.
func AddUint64(p *uint64, delta uint64) uint64 {
	if detectsRaces {
		order(p)
		defer order(p)
	}
	return atomic.AddUint64(p, delta)
}

// CompareAndSwapUint64 is atomic.CompareAndSwapUint64.
func CompareAndSwapUint64(p *uint64, old, replacement uint64) bool {
	if detectsRaces {
		order(p)
		defer order(p)
	}
	return atomic.CompareAndSwapUint64(p, old, replacement)
}
