package guest

// A raw struct that keeps the caller's buffer between calls keeps a copy, which is
// brought back to the buffer after each call that is given the struct.

import (
	"sync"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

type mirror struct {
	member unsafe.Pointer
	buffer []byte
	lent   unsafe.Pointer
	done   uintptr // how much of the buffer the library has stepped over
}

// mirrors holds a *mirror by the address of the member that points to its copy.
var mirrors sync.Map

func (m *mirror) End() {
	mirrors.CompareAndDelete(m.member, m)
	libc.Free(m.lent)
}

// Mirror is Lend for a buffer that member will point to.
func Mirror[M, T any](term Term, member *M, buffer []T) *T {
	first := unsafe.SliceData(buffer)
	if len(buffer) == 0 || !libc.IsOnGoHeap(unsafe.Pointer(first)) {
		mirrors.Delete(unsafe.Pointer(member))
		return Lend(term, buffer)
	}
	start, size := copyOf(buffer)
	m := &mirror{member: unsafe.Pointer(member), buffer: memoryOf(buffer), lent: start}
	mirrors.Store(m.member, m)
	term.register(start, size, m)
	return (*T)(start)
}

// mirrorAt also returns how far into the copy the member points.
func mirrorAt[M any](member *M) (*mirror, uintptr) {
	if known, ok := mirrors.Load(unsafe.Pointer(member)); ok {
		m := known.(*mirror)
		if offset := *(*uintptr)(unsafe.Pointer(member)) - uintptr(m.lent); offset <= uintptr(len(m.buffer)) {
			return m, offset
		}
	}
	return nil, 0
}

// ReflectPassed brings back the part of the buffer that the member has newly stepped over.
func ReflectPassed[M any](member *M) {
	if m, offset := mirrorAt(member); m != nil && offset > m.done {
		CopyBack(m.buffer[m.done:offset], (*byte)(unsafe.Add(m.lent, m.done)))
		m.done = offset
	}
}

// ReflectAll brings back the whole buffer.
func ReflectAll[M any](member *M) {
	if m, _ := mirrorAt(member); m != nil {
		CopyBack(m.buffer, (*byte)(m.lent))
	}
}
