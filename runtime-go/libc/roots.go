package libc

// What a library's border has to know of memory: whose it is, and where addresses may be stored.

import (
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"
)

var (
	// largeBlocks holds the address of each block that is a mapping of its own.
	largeBlocks sync.Map
	// UnlistedMemory is set once the program maps memory that EachRawBlock cannot know.
	UnlistedMemory atomic.Bool
	// runningThreads counts the threads of RunThread, from the moment that they are asked for.
	runningThreads atomic.Int64
)

// AreRootsKnown reports whether, between calls, C has no addresses but in its variables and blocks.
func AreRootsKnown() bool { return runningThreads.Load() == 0 && !UnlistedMemory.Load() }

// EachRawBlock shows the blocks that are in use, in each region that matters.
func EachRawBlock(matters func(start unsafe.Pointer, size uintptr) bool, visit func(start unsafe.Pointer, size uintptr)) {
	heap.Lock()
	defer heap.Unlock()
	for _, region := range heap.regions {
		start, end := region+headerSize, region+headerSize+regionRoom
		if heap.next-region < regionSize {
			end = heap.next
		}
		if !matters(pointerTo(start), end-start) {
			continue
		}
		for at := start; at < end; {
			header := *(*blockHeader)(pointerTo(at))
			if header.isInUse() {
				visit(pointerTo(at+headerSize), uintptr(header.size()))
			}
			if header.class() == runClass {
				at += uintptr(header.size())
			} else {
				at += classSize(header.class())
			}
		}
	}
	for address := range largeBlocks.Range {
		if block := pointerTo(address.(uintptr)); headerOf(block).isInUse() {
			visit(block, uintptr(headerOf(block).size()))
		}
	}
}

// IsInRawHeap reports whether p lies where Malloc's small blocks do, or is one of its large ones.
func IsInRawHeap(p unsafe.Pointer) bool {
	heap.Lock()
	defer heap.Unlock()
	_, isLarge := largeBlocks.Load(uintptr(p))
	return isLarge || slices.ContainsFunc(heap.regions, func(region uintptr) bool { return uintptr(p)-region < regionSize })
}

//go:linkname findObject runtime.findObject
func findObject(address, _, _ uintptr) (base uintptr, _ unsafe.Pointer, _ uintptr)

// IsOnGoHeap reports whether the collector owns the memory at p, or would if it were not on the stack.
func IsOnGoHeap(p unsafe.Pointer) bool {
	Escape(p)
	base, _, _ := findObject(uintptr(p), 0, 0)
	return base != 0
}

// Escape keeps the object at p off the stack, by a store that never runs.
func Escape(p unsafe.Pointer) {
	if neverTrue {
		escaped = p
	}
}

var (
	neverTrue bool
	escaped   unsafe.Pointer
)
