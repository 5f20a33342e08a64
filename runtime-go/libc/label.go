package libc

// Go's runtime keeps one pointer for each goroutine, to its profiler labels, and reads it in a few
// instructions. While a goroutine runs C, that pointer leads to a label, which says as what thread.

import (
	"runtime"
	"sync/atomic"
	"unsafe"
)

//go:linkname goroutineLabels runtime/pprof.runtime_getProfLabel
func goroutineLabels() unsafe.Pointer

//go:linkname setGoroutineLabels runtime/pprof.runtime_setProfLabel
func setGoroutineLabels(labels unsafe.Pointer)

// LabelHeader is read by the profiler as a slice of labels, possibly long after a sample was
// taken, so it never changes. In place of the capacity it has a mark that tells whose record it starts.
type LabelHeader struct {
	first  unsafe.Pointer
	length int
	mark   *byte
}

// NewLabelHeader returns a header in which the profiler finds the labels of host, which may be nil.
func NewLabelHeader(host unsafe.Pointer, mark *byte) LabelHeader {
	if host == nil {
		return LabelHeader{mark: mark}
	}
	return LabelHeader{(*LabelHeader)(host).first, (*LabelHeader)(host).length, mark}
}

// HasLabelMark reports whether labels start with a header that has this mark.
func HasLabelMark(labels unsafe.Pointer, mark *byte) bool {
	return labels != nil && (*[3]uintptr)(labels)[2] == uintptr(unsafe.Pointer(mark))
}

type label struct {
	LabelHeader
	host    unsafe.Pointer // the labels that Go code has
	globals unsafe.Pointer // of the library's instance
	thread  *Thread        // nil in a marker, which all visits share until they need a thread
}

var (
	labelMark   byte
	plainMarker = label{LabelHeader: LabelHeader{mark: &labelMark}}

	// markers caches the others by a hash of their host and globals.
	markers            [256]atomic.Pointer[label]
	markersWillBeFreed atomic.Bool
)

func newLabel(host, globals unsafe.Pointer, thread *Thread) *label {
	return &label{NewLabelHeader(host, &labelMark), host, globals, thread}
}

// asLabel returns nil for the labels of the host, or of another library's copy of the runtime.
func asLabel(labels unsafe.Pointer) *label {
	if HasLabelMark(labels, &labelMark) {
		return (*label)(labels)
	}
	return nil
}

func hostLabels(labels unsafe.Pointer) unsafe.Pointer {
	if own := asLabel(labels); own != nil {
		return own.host
	}
	return labels
}

func markerFor(host, globals unsafe.Pointer) *label {
	const goldenRatio = 0x9e37_79b9_7f4a_7c15
	slot := &markers[uint64(uintptr(host)^uintptr(globals))*goldenRatio>>56]
	marker := slot.Load()
	if marker == nil || marker.host != host || marker.globals != globals {
		marker = newLabel(host, globals, nil)
		slot.Store(marker)
		freeMarkersAtNextCollection()
	}
	return marker
}

// freeMarkersAtNextCollection keeps the cache from holding on to instances.
func freeMarkersAtNextCollection() {
	if !markersWillBeFreed.Swap(true) {
		runtime.SetFinalizer(new(label), func(*label) {
			markersWillBeFreed.Store(false)
			for i := range markers {
				markers[i].Store(nil)
			}
		})
	}
}

// Globals returns the instance that the running C uses, or nil.
func Globals() unsafe.Pointer {
	if own := asLabel(goroutineLabels()); own != nil {
		return own.globals
	}
	return nil
}
