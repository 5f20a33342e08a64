package libc

// What a search for addresses has to know of off-heap memory.

import (
	"sync"
	"sync/atomic"
	"unsafe"
)

var (
	// largeBlocks holds the address of each block that is a mapping of its own.
	largeBlocks sync.Map
	// UnlistedMemory is set once the program maps memory that EachRawRange cannot know.
	UnlistedMemory atomic.Bool
	// runningThreads counts the threads of RunThread, from the moment that they are asked for.
	runningThreads atomic.Int64
)

// HasThreads reports whether C runs on threads of its own.
func HasThreads() bool { return runningThreads.Load() > 0 }

// EachRawRange shows all memory that Malloc's blocks may lie in. No C may be running.
func EachRawRange(visit func(start unsafe.Pointer, size uintptr)) {
	heap.Lock()
	defer heap.Unlock()
	for _, region := range heap.regions {
		if size := uintptr(regionSize); heap.next-region < size {
			visit(pointerTo(region), heap.next-region)
		} else {
			visit(pointerTo(region), size)
		}
	}
	for address := range largeBlocks.Range {
		if block := pointerTo(address.(uintptr)); headerOf(block).isInUse() {
			visit(block, uintptr(headerOf(block).size()))
		}
	}
}

//go:linkname findObject runtime.findObject
func findObject(address, _, _ uintptr) (base uintptr, _ unsafe.Pointer, _ uintptr)

// IsOnGoHeap reports whether the collector owns the memory at p, or would if it were not on the stack.
func IsOnGoHeap(p unsafe.Pointer) bool {
	if neverTrue {
		escaped = p
	}
	base, _, _ := findObject(uintptr(p), 0, 0)
	return base != 0
}

// Storing a pointer here, in code that never runs, keeps its object off the stack.
var (
	neverTrue bool
	escaped   unsafe.Pointer
)
